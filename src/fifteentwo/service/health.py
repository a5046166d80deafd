"""Whether this server can serve."""

from fifteentwo.service.engine_executor import EngineExecutor
from fifteentwo.store import failed_attempts, pubsub
from fifteentwo.store.database import Database


async def check_health(database: Database, engine: EngineExecutor, now: float) -> None:
    """Raise if `engine` failed to load, or if `database` cannot be written, read and listened to."""
    engine.check_health()
    await database.write(failed_attempts.write_health_check_row, now)
    await database.read(failed_attempts.get_counter, "")
    await pubsub.check_listener(database)
