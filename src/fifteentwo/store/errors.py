"""The errors that the database layer raises."""


class StoreError(Exception):
    """A database that cannot be used. The message is written for the operator."""


class UnavailableError(StoreError):
    """A full disk, a locked file or a lost connection. The operation can be retried."""


class WriteConflictError(Exception):
    """A write violated a constraint, usually because a concurrent transaction committed first."""


class DamagedGameError(Exception):
    """The stored rows of game `game_id` cannot be decoded or replayed. The message is for its players."""

    def __init__(self, game_id: str) -> None:
        super().__init__(
            f"Game {game_id} is damaged in the server’s database. Your other games are not affected. "
            "Whoever runs the server may have a backup."
        )
        self.game_id = game_id
