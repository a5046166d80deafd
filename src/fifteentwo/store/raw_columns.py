"""Selecting a column undecoded, so that a damaged value fails its own row and not the whole query."""

from typing import Any

from sqlalchemy.ext.compiler import compiles
from sqlalchemy.sql.compiler import SQLCompiler
from sqlalchemy.sql.functions import FunctionElement


class RawBytes(FunctionElement[bytes]):
    """The UTF-8 bytes of a text or JSON column."""

    inherit_cache = True


@compiles(RawBytes, "sqlite")
def _compile_for_sqlite(element: RawBytes, compiler: SQLCompiler, **options: Any) -> str:
    return f"CAST({compiler.process(element.clauses, **options)} AS BLOB)"


@compiles(RawBytes)
def _compile_for_postgresql(element: RawBytes, compiler: SQLCompiler, **options: Any) -> str:
    return f"convert_to(CAST({compiler.process(element.clauses, **options)} AS TEXT), 'UTF8')"
