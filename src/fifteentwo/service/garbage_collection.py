"""When Python's cycle collector runs.

Nearly every object that a move allocates is freed by reference counting, or outlives any young collection.
So those collections only cost time, and a full one pauses every table: docs/operators/performance.md.
"""

import asyncio
import gc
import logging
import sys
from collections.abc import Sized
from time import perf_counter

_CHECK_INTERVAL_SECONDS = 10
_HEAP_GROWTH_FACTOR = 1.5
_BLOCKS_PER_GAME = 1000
"""More than a game and its sockets take."""

logger = logging.getLogger(__name__)


async def run_collector(active_games: Sized) -> None:
    """Collect only when the heap has grown by more than the games in `active_games` explain."""
    gc.disable()
    gc.freeze()
    baseline_blocks = sys.getallocatedblocks()
    try:
        while True:
            await asyncio.sleep(_CHECK_INTERVAL_SECONDS)
            if sys.getallocatedblocks() > _HEAP_GROWTH_FACTOR * baseline_blocks + _BLOCKS_PER_GAME * len(
                active_games
            ):
                start_time, freed_count = perf_counter(), gc.collect()
                logger.info("Freed %d objects in %.0f ms", freed_count, 1000 * (perf_counter() - start_time))
                baseline_blocks = sys.getallocatedblocks()
    finally:
        gc.enable()
