"""Why a request is rejected. Each message is written for the player, and `web.errors` gives its status."""

from math import ceil


class ServiceError(Exception):
    pass


class NotSignedInError(ServiceError):
    pass


class NotFoundError(ServiceError):
    pass


class GameNotFoundError(NotFoundError):
    """The game does not exist, or the player has no seat in it. The two must be indistinguishable."""

    def __init__(self) -> None:
        super().__init__("There is no such game among yours.")


class ConflictError(ServiceError):
    """The request is not allowed in the current state."""


class GoneError(ServiceError):
    """The invitation was used or cancelled."""


class BadInputError(ServiceError):
    pass


class RateLimitError(ServiceError):
    def __init__(self, cause: str, delay_seconds: float) -> None:
        self.retry_after = max(1, ceil(delay_seconds))
        super().__init__(f"{cause} Try again in {_format_duration(self.retry_after)}.")


def _format_duration(seconds: int) -> str:
    unit, unit_seconds = (
        ("hour", 3600) if seconds > 7200 else ("minute", 60) if seconds > 120 else ("second", 1)
    )
    unit_count = ceil(seconds / unit_seconds)
    return f"{unit_count} {unit}{'s' * (unit_count != 1)}"
