"""The base class of the results, and the types that several of them share."""

from typing import TYPE_CHECKING, Annotated, Literal, TypedDict

from fifteentwo.rules import Card

if TYPE_CHECKING:
    from pydantic import GetCoreSchemaHandler
    from pydantic_core import CoreSchema


class Schema(TypedDict):
    """A result whose attribute docstrings are the field descriptions in its JSON Schema."""


# Equivalent to `pydantic.with_config`, whose import would slow the start of every command.
Schema.__pydantic_config__ = {"use_attribute_docstrings": True}  # type: ignore[attr-defined]


class _CardSchema:
    """`Annotated` metadata that gives a `str` the Pydantic schema of `Card`."""

    def __get_pydantic_core_schema__(self, _source: type, handler: GetCoreSchemaHandler) -> CoreSchema:
        return handler.generate_schema(Card)


CardCode = Annotated[str, _CardSchema()]
"""A `Card` as a plain `str`. The library's `hint` and `review` return only built-in types."""

TypedCardCode = str
"""The code of a card as it was typed: the suit may be missing, and the rank may be X for any ten-card."""

ShowCombinationKind = Literal["fifteen", "pair", "run", "flush", "nobs"]
SkunkLevel = Literal[0, 1, 2]
