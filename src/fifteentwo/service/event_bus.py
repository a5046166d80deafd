"""Delivering events within one process, so that features need not know of each other."""

import logging
from collections import defaultdict
from collections.abc import Callable
from typing import Any, NamedTuple

from fifteentwo.service.cached_game import CachedGame
from fifteentwo.store.jobs import JobKind

logger = logging.getLogger(__name__)


class GameUpdated(NamedTuple):
    """`game.state` has a new committed version, from this server or another."""

    game: CachedGame


class JobScheduled(NamedTuple):
    kind: JobKind


class EventBus:
    """Carries the events above and those of `store.messages`. Work that must survive a crash is a job."""

    def __init__(self) -> None:
        self._handlers = defaultdict[type, list[Callable[[Any], None]]](list)

    def subscribe[Event](self, event_type: type[Event], handler: Callable[[Event], None]) -> None:
        self._handlers[event_type].append(handler)

    def publish(self, event: object) -> None:
        """Call each handler of `event`'s type. An error in one is logged, and does not affect the others."""
        for handler in self._handlers[type(event)]:
            try:
                handler(event)
            except Exception:
                logger.exception("A handler of %s failed", type(event).__name__)
