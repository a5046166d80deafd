"""Latency measurement, and its comparison with a target."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from statistics import median
from time import perf_counter
from typing import NamedTuple


class Timing(NamedTuple):
    label: str
    samples: Sequence[float]
    target: float | None = None
    """The limit on the maximum of `samples`, or on their median if `targets_median`."""
    targets_median: bool = False
    unit: str = "ms"

    @property
    def misses_target(self) -> bool:
        statistic = median(self.samples) if self.targets_median else max(self.samples)
        return self.target is not None and statistic > self.target

    def __str__(self) -> str:
        median_value, max_value = median(self.samples), max(self.samples)
        precision = 2 if max_value < 1 else 1 if median_value < 100 else 0
        target = f"{self.target:9,g}" if self.target else " " * 9
        columns = f"{median_value:9,.{precision}f}{max_value:9,.{precision}f}{target}"
        return f"  {self.label:56}{columns} {self.unit}{'  MISSED' * self.misses_target}"


def measure_ms(action: Callable[[], object]) -> float:
    start_time = perf_counter()
    action()
    return 1000 * (perf_counter() - start_time)


def measure_each[Input](action: Callable[[Input], object], inputs: Iterable[Input]) -> list[float]:
    return [measure_ms(partial(action, item)) for item in inputs]
