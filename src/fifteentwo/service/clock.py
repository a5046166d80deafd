"""The source of the current time, which the container injects so that a test can replace it."""

from collections.abc import Callable

type Clock = Callable[[], float]
"""Returns Unix seconds."""
