"""Who is making a request."""

from dataclasses import dataclass
from functools import cached_property

from fifteentwo.errors import NotSignedInError
from fifteentwo.service.credentials import hash_token
from fifteentwo.service.idempotency import RequestSecrets
from fifteentwo.store.players import Player, Session


@dataclass
class ClientIdentity:
    """A service changes the tokens, and sets `has_new_cookies`, when the client's cookies must change."""

    address: str
    device_token: str | None = None
    session: Session | None = None
    tokens: tuple[str, ...] = ()
    """The session's token and then, for a member, that of the guest to return to at sign-out."""
    recognized_token: str | None = None
    """The token by which the request was recognized."""
    has_new_cookies: bool = False

    @cached_property
    def secrets(self) -> RequestSecrets:
        """Assigned instead for a request that has an `Idempotency-Key`."""
        return RequestSecrets.generate()

    @property
    def player(self) -> Player | None:
        return self.session and self.session.player

    @property
    def player_id(self) -> str | None:
        return self.session.player.id if self.session else None

    @property
    def is_member(self) -> bool:
        return self.session is not None and not self.session.player.guest

    def require_member(self, action: str) -> Player:
        """Return the signed-in player, or raise "Sign in to `action`."."""
        if not self.player or self.player.guest:
            raise NotSignedInError(f"Sign in to {action}.")
        return self.player

    def enter_session(self, player: Player, now: float) -> None:
        """Take the session that `sessions.start_session` stored for `player`, keeping any guest's token."""
        token = self.secrets.derive_token("session")
        guest_tokens = self.tokens[1:] if self.is_member else self.tokens[:1]
        self.tokens = (token,) if player.guest else (token, *guest_tokens)
        self.session, self.has_new_cookies = Session(hash_token(token), player, now), True
        if not player.guest:
            self.device_token = self.get_device_token()

    def leave_session(self) -> None:
        self.session, self.tokens, self.has_new_cookies = None, self.tokens[1:], True

    def get_device_token(self) -> str:
        return self.device_token or self.secrets.derive_token("device")
