"""Formatting lists, counts and times for the pages."""

from collections.abc import Iterable

_TIME_UNITS = (
    ("year", 365 * 86400),
    ("month", 30 * 86400),
    ("week", 7 * 86400),
    ("day", 86400),
    ("hour", 3600),
    ("minute", 60),
)
_PHONETIC_ALPHABET = (  # noqa: SIM905
    "Alpha Bravo Charlie Delta Echo Foxtrot Golf Hotel India Juliet Kilo Lima Mike November Oscar Papa "
    "Quebec Romeo Sierra Tango Uniform Victor Whisky X-ray Yankee Zulu"
).split()


def to_phonetic_alphabet(code: str) -> str:
    """Return `code` in the NATO alphabet, for the phone or a screen reader."""
    return ", ".join(char if char.isdigit() else _PHONETIC_ALPHABET[ord(char) - ord("A")] for char in code)


def format_list(names: Iterable[str]) -> str:
    *others, last = names
    return f"{', '.join(others)} and {last}" if others else last


def format_count(count: int, unit: str) -> str:
    return f"{count} {unit}{'s' * (count != 1)}"


def format_age(seconds: float) -> str:
    """Return `seconds` as a relative time, since the server does not know the reader's time zone."""
    for unit, unit_seconds in _TIME_UNITS:
        if seconds >= unit_seconds:
            return f"{format_count(int(seconds // unit_seconds), unit)} ago"
    return "Just now"
