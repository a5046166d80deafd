"""The version and the parser of a stored summary. `schemas/summaries.py` has its schema."""

from pydantic import TypeAdapter

from fifteentwo import engine
from fifteentwo.coach.schemas.summaries import StoredSummary

FORMAT_VERSION = 2
"""Increment when a field is added or changes its meaning. Format 1 stored the engine's version alone."""
FORMAT_SUFFIX = f"/{FORMAT_VERSION}"
SUMMARY_VERSION = engine.VERSION + FORMAT_SUFFIX

_ADAPTER = TypeAdapter(StoredSummary)


def parse_summary(document: str | bytes, seat: int) -> StoredSummary:
    """Decode the JSON `document` stored for `seat`. Raise `ValueError` unless it has the current format."""
    stored = _ADAPTER.validate_json(document, strict=True)
    resigned = stored["summary"]["resigned"] if stored["summary"] else None
    if (max_seat := max(seat, resigned or 0)) >= len(stored["seats"]):
        raise ValueError(f"Seat {max_seat} is out of range for {len(stored['seats'])} seats.")
    return stored
