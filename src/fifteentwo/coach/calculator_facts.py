"""The commonly disputed scores that the calculator reports. `calculator_sentences.py` formats them."""

from enum import Enum, auto
from typing import NamedTuple

from fifteentwo.rules.notation import TypedCard


class DisputeKind(Enum):
    BROKEN_PAIR = auto()
    BROKEN_RUN = auto()
    THIRTY_ONE = auto()
    PREMATURE_GO = auto()


class Dispute(NamedTuple):
    """A commonly disputed score in the play, which concerns `card` at `pile_count`."""

    kind: DisputeKind
    card: TypedCard
    pile_count: int
