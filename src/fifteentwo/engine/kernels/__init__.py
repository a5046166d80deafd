"""Hard's numerical kernels, compiled by Numba. Ranks run from 0 for an ace to 12 for a king.

Kernels take the points that each player still needs, never scores, so they serve targets of 61 and 121 alike.
Expressions such as `array[index] + 0` widen a narrow type to 64 bits, so that a callee has one signature.
"""

from collections.abc import Callable
from typing import Any, cast

import numba
from numpy.typing import NDArray

from fifteentwo.engine.cache_directory import get_cache_directory

type Array = NDArray[Any]

PONE, DEALER = 0, 1
"""The two roles, which index every per-player pair."""


def _create_decorator[Function: Callable[..., Any]](**options: Any) -> Callable[[Function], Function]:
    """Return `numba.njit` with `options` added to those that every kernel shares."""
    options |= {"nogil": True, "fastmath": True, "error_model": "numpy", "no_cfunc_wrapper": True}
    decorator = numba.njit(**options)
    return cast(Callable[[Function], Function], decorator)


def compile_cached[Function: Callable[..., Any]](function: Function) -> Function:
    """Compile `function` as an entry point for Python, cached on disk together with its callees."""
    config: Any = numba.config
    previous_directory, config.CACHE_DIR = config.CACHE_DIR, str(get_cache_directory())
    try:
        return _create_decorator(cache=True)(function)
    finally:
        config.CACHE_DIR = previous_directory


compile_uncached = _create_decorator()
"""For an entry point that only training calls, which is therefore not cached on disk."""

compile_internal = _create_decorator(no_cpython_wrapper=True)
"""For a kernel that only other kernels call."""

compile_inline = _create_decorator(inline="always")
"""For a kernel that only calls others. Compiling it separately would optimize its callees a second time."""

compile_no_alloc = _create_decorator(forceinline=True, _nrt=False, no_cpython_wrapper=True)
"""For part of an inner loop. It must not allocate, because reference counting is disabled."""


@compile_no_alloc
def to_unsigned(index: int) -> int:
    """Clear the sign of `index`, so that the compiler can omit Numba's check for a negative index."""
    return index & 0x7FFF_FFFF
