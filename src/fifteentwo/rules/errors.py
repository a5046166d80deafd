"""The exceptions that the rules raise. Each message can be shown to the user who caused it."""


class CribbageError(ValueError):
    """Base class for input that breaks the rules of cribbage."""


class CardError(CribbageError):
    """The text is not a card, or a card is duplicated."""


class OptionsError(CribbageError):
    """An `Options` field is out of range."""


class IllegalMoveError(CribbageError):
    """The step is not legal in the current game state."""


class RecordError(CribbageError):
    """The record is malformed, or does not describe a legal game."""
