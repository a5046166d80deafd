"""The result of a game, and the score of a match."""

from typing import NamedTuple

from fifteentwo.rules.options import Options


class Outcome(NamedTuple):
    """The result of a finished game."""

    winner: int
    """The winning side."""
    skunks: tuple[int, ...]
    """By side: 1 if skunked, 2 if double skunked."""
    next_dealer: int
    resigned: int | None = None
    """The seat that resigned."""

    @classmethod
    def from_scores(
        cls, options: Options, scores: tuple[int, ...], dealer: int, resigned: int | None = None
    ) -> Outcome:
        """Return the outcome for the final `scores`. `dealer` dealt last; `resigned` is a seat or None."""
        seats = options.list_seats_after(dealer)
        sides = [options.get_side(seat) for seat in seats]
        if resigned is None:
            winner, loser = max(sides, key=scores.__getitem__), min(sides, key=scores.__getitem__)
            skunks = tuple(sum(score < line for line in options.skunk_lines) for score in scores)
        else:
            loser = options.get_side(resigned)
            winner = max((side for side in sides if side != loser), key=scores.__getitem__)
            skunks = (0,) * options.side_count
        return cls(winner, skunks, seats[sides.index(loser)], resigned)


class Match(NamedTuple):
    """The settings and score of a match. The fields are JSON keys, and their order is stored in the log."""

    games: int
    """The number of games needed to win the match."""
    skunks: bool
    """Whether a skunk counts as two games, and a double skunk as three."""
    score: tuple[int, ...]
    """Games won, by side."""

    @property
    def winner(self) -> int | None:
        """The side that has won the match, or None."""
        return next((side for side, win_count in enumerate(self.score) if win_count >= self.games), None)

    def add_outcome(self, outcome: Outcome) -> Match:
        """Return the match with the game that ended in `outcome` added to `score`."""
        # The runner-up is the losing side with the lowest skunk level.
        skunk_level = min(skunk for side, skunk in enumerate(outcome.skunks) if side != outcome.winner)
        game_count = 1 + skunk_level * self.skunks
        score = tuple(
            win_count + game_count * (side == outcome.winner) for side, win_count in enumerate(self.score)
        )
        return self._replace(score=score)
