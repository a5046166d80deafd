"""Values that a database keeps about itself."""

from secrets import token_hex

from sqlalchemy import Connection, select

from fifteentwo.store.connect import build_upsert
from fifteentwo.store.schema import settings


def ensure_database_id(connection: Connection) -> str:
    """Return the random id that marks this database's tokens in a cookie, creating it if there is none."""
    row = {"name": "database_id", "value": token_hex(4)}
    connection.execute(build_upsert(connection, settings).on_conflict_do_nothing(), row)
    return str(connection.scalar(select(settings.c.value).filter_by(name=row["name"])))
