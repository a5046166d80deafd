"""The session cookie. Cookies ignore ports, so it holds tokens for each database that is served on a host.

Its value is `DATABASE_ID:TOKEN[:GUEST_TOKEN]` for each, the latest first, joined by `|`. A token alone is
tried on every database.
"""

from typing import NamedTuple

from fifteentwo.service.credentials import is_hex

MAX_DATABASES = 8
_MAX_FIELDS = 3


class CookieEntry(NamedTuple):
    database_id: str
    tokens: tuple[str, ...]


def parse_cookie(value: str) -> list[CookieEntry]:
    """The well-formed entries of `value`."""
    split_entries = (entry.split(":") for entry in value.split("|", MAX_DATABASES)[:MAX_DATABASES])
    return [
        CookieEntry(fields[0], tuple(fields[1:])) if len(fields) > 1 else CookieEntry("", tuple(fields))
        for fields in split_entries
        if len(fields) <= _MAX_FIELDS and all(map(is_hex, fields))
    ]


def list_token_groups(entries: list[CookieEntry], database_id: str) -> list[tuple[str, ...]]:
    """The tokens to try, those of `database_id` first. The rest count too: a restore can change the id."""
    return [entry.tokens for entry in sorted(entries, key=lambda entry: entry.database_id != database_id)]


def format_cookie(entries: list[CookieEntry], own_entry: CookieEntry, recognized_token: str | None) -> str:
    """`entries` with `own_entry` in place of this database's, and of the one with `recognized_token`."""
    others = [
        entry
        for entry in entries
        if entry.database_id != own_entry.database_id and recognized_token not in entry.tokens
    ]
    kept = [entry for entry in (own_entry, *others) if entry.tokens][:MAX_DATABASES]
    return "|".join(":".join(filter(None, (database_id, *tokens))) for database_id, tokens in kept)
