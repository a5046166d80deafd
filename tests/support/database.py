"""Direct access to a test server's database, to age or damage its rows."""

from sqlalchemy import text

from fifteentwo.store.connect import open_engine, parse_url


def execute_sql(database_url, statement, **parameters):
    """Commit `statement`, and return its rows if it has any."""
    with open_engine(parse_url(database_url)) as engine, engine.begin() as connection:
        result = connection.execute(text(statement), parameters)
        return result.all() if result.returns_rows else None
