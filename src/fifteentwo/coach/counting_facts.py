"""The reasons to reject a call in the counting drill. `counting_sentences.py` formats them."""

from enum import Enum, auto
from typing import NamedTuple

from fifteentwo.rules import Card, Cards, CombinationKind


class RejectionReason(Enum):
    ALREADY_COUNTED = auto()
    TOO_FEW_CARDS = auto()
    NOT_FIFTEEN = auto()
    NOT_PAIR = auto()
    UNEQUAL_TEN_CARDS = auto()
    RUN_TOO_SHORT = auto()
    PARTIAL_RUN = auto()
    MULTIPLE_RUNS = auto()
    ACE_WITH_KING = auto()
    NOT_CONSECUTIVE = auto()
    PARTIAL_FLUSH = auto()
    NOT_CRIB_FLUSH = auto()
    NOT_HAND_FLUSH = auto()
    STARTER_IS_JACK = auto()
    NOT_NOBS = auto()


class CallRejection(NamedTuple):
    """Calling `cards` as a `kind`, in a hand with `starter`, is rejected for `reason`."""

    reason: RejectionReason
    kind: CombinationKind
    cards: Cards
    starter: Card
    superset: Cards
    """The cards of a scoring combination of `kind` that strictly contains `cards`. Empty if there is none."""
