"""Copying every row between databases of either kind, so that a damaged row affects no other."""

import sqlite3
import typing
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from pydantic_core import from_json, to_json
from sqlalchemy import (
    JSON,
    Boolean,
    Column,
    ColumnElement,
    Connection,
    Float,
    Insert,
    Integer,
    LargeBinary,
    MetaData,
    String,
    Table,
    Text,
    bindparam,
    cast,
    func,
    insert,
    literal_column,
    select,
    text,
    type_coerce,
)
from sqlalchemy.exc import DataError, IntegrityError
from sqlalchemy.types import NullType, UserDefinedType

from fifteentwo.store.schema import games, pubsub_messages

_BATCH_SIZE = 5000

type RawRow = Mapping[Any, Any]
"""Values by column name. Text and JSON are undecoded bytes."""


@dataclass
class CopyReport:
    row_counts: dict[str, int] = field(default_factory=dict)
    """The number of rows written, by table name."""
    warnings: list[str] = field(default_factory=list)
    """One sentence for each damaged value and each omitted row."""

    @property
    def game_count(self) -> int:
        return self.row_counts[games.name]


def copy_rows(source: Connection, target: Connection, metadata: MetaData) -> CopyReport:
    """Copy the tables of `metadata` from `source` to `target`. Both must be in a transaction."""
    report = CopyReport()
    if source.dialect.name == "sqlite":
        encoding = None
        # A damaged numeric column can hold text too.
        typing.cast(sqlite3.Connection, source.connection.dbapi_connection).text_factory = bytes
    else:
        # Converting to SQL_ASCII returns the stored bytes without validating them.
        encoding = "SQL_ASCII" if source.scalar(text("SHOW server_encoding")) == "SQL_ASCII" else "UTF8"
    for table in metadata.sorted_tables:
        if table.name == pubsub_messages.name:
            continue
        report.row_counts[table.name] = 0
        query = select(*(_select_raw(column, encoding).label(column.name) for column in table.columns))
        result = source.execute(query, execution_options={"yield_per": _BATCH_SIZE})
        for batch in result.mappings().partitions(_BATCH_SIZE):
            _insert_rows(target, table, [_convert_row(target, table, row, report) for row in batch], report)
        _advance_sequence(target, table)
    return report


def _is_textual(column: Column[Any]) -> bool:
    return isinstance(column.type, String | JSON)


def _select_raw(column: Column[Any], postgres_encoding: str | None) -> ColumnElement[Any]:
    if not _is_textual(column):
        return type_coerce(column, NullType())
    if postgres_encoding:
        return func.convert_to(cast(column, Text), postgres_encoding)
    return cast(column, LargeBinary)


def _convert_row(target: Connection, table: Table, row: RawRow, report: CopyReport) -> RawRow:
    """Return `row` in a form that `target` can store, and add its damaged values to `report`."""
    converted, is_sqlite = dict(row), target.dialect.name == "sqlite"
    for column in table.columns:
        if (value := row[column.name]) is None:
            continue
        if isinstance(column.type, Boolean) and isinstance(value, int):
            converted[column.name] = bool(value)
        elif problem := _find_damage(column, value, allows_nul=is_sqlite):
            if not is_sqlite:
                converted[column.name] = _escape_value(column, value)
            outcome = "Its bytes were copied unchanged" if is_sqlite else _describe_escape(column)
            report.warnings.append(f"{_describe_row(table, row)}: {column.name} {problem}. {outcome}.")
    return converted


def _find_damage(column: Column[Any], value: Any, *, allows_nul: bool) -> str | None:
    if not isinstance(value, bytes):
        return None
    if isinstance(column.type, Integer | Float | Boolean):
        return "is not a number"
    try:
        if isinstance(column.type, JSON):
            from_json(value, allow_inf_nan=False)
        elif isinstance(column.type, String) and "\0" in value.decode() and not allows_nul:
            return "contains a NUL character"
    except ValueError:
        return "is not valid JSON" if isinstance(column.type, JSON) else "is not valid UTF-8"
    return None


def _escape_value(column: Column[Any], value: bytes) -> bytes | int:
    if isinstance(column.type, JSON):
        return to_json({"damaged_bytes_hex": value.hex()})
    if isinstance(column.type, String):
        return value.decode(errors="backslashreplace").replace("\0", r"\x00").encode()
    return False if isinstance(column.type, Boolean) else 0


def _describe_escape(column: Column[Any]) -> str:
    if isinstance(column.type, JSON):
        return "Its bytes were stored under the key damaged_bytes_hex"
    if isinstance(column.type, String):
        return r"The invalid bytes were stored as \xNN"
    return "It was replaced by 0"


def _describe_row(table: Table, row: RawRow) -> str:
    """Name `row` by its game if it has one, and otherwise by the other IDs in it. Never by a secret."""

    def format_value(name: str) -> str:
        return repr(row[name]).removeprefix("b").strip("'")

    game_column = "id" if table.name == games.name else "game_id"
    if row.get(game_column):
        return f"Game {format_value(game_column)} has a damaged row in table {table.name}"
    ids = "".join(f", {name}={format_value(name)}" for name in row if name == "id" or name.endswith("_id"))
    return f"Damaged row in table {table.name}{ids}"


def _build_insert(target: Connection, table: Table) -> Insert:
    def bind_column(column: Column[Any]) -> ColumnElement[Any]:
        parameter = bindparam(column.name, type_=_RawType())
        if not _is_textual(column):
            return parameter
        if target.dialect.name == "sqlite":
            return cast(parameter, Text)
        return cast(func.convert_from(parameter, literal_column("'UTF8'")), column.type)

    return insert(table).inline().values({column: bind_column(column) for column in table.columns})


class _RawType(UserDefinedType[Any]):
    """Passes a parameter to the driver unprocessed."""

    cache_ok = True


def _insert_rows(target: Connection, table: Table, rows: Sequence[RawRow], report: CopyReport) -> None:
    """Insert `rows`, omitting and reporting each one that violates a constraint or a type of `target`."""
    try:
        with target.begin_nested():
            target.execute(_build_insert(target, table), rows)
    except (IntegrityError, DataError) as error:
        if len(rows) > 1:
            _insert_rows(target, table, rows[: len(rows) // 2], report)
            _insert_rows(target, table, rows[len(rows) // 2 :], report)
        else:
            cause = str(error.orig).partition("\n")[0]
            report.warnings.append(f"{_describe_row(table, rows[0])}: {cause}. The row was omitted.")
    else:
        report.row_counts[table.name] += len(rows)


def _advance_sequence(target: Connection, table: Table) -> None:
    """PostgreSQL does not advance a serial column's sequence past explicitly inserted values."""
    if target.dialect.name != "sqlite" and (column := table.autoincrement_column) is not None:
        sequence = func.pg_get_serial_sequence(table.name, column.name)
        target.execute(select(func.setval(sequence, func.max(column))))
