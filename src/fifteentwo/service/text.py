"""Normalizing names, messages and codes as people type them."""

import re
import secrets
import unicodedata

from fifteentwo.config import MAX_MESSAGE_LENGTH, MAX_NAME_LENGTH
from fifteentwo.errors import BadInputError

# Control characters, bidirectional overrides and zero-width spaces.
_UNSAFE_CHARACTERS = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\u200b\ufeff]")
# No two of these look alike, and few sound alike on the phone.
_CODE_ALPHABET = "ACFHJKMQRWXY34679"


def _clean_text(text: str, field: str, max_length: int) -> str:
    cleaned = " ".join(
        unicodedata.normalize("NFC", _UNSAFE_CHARACTERS.sub("", " ".join(text.split()))).split()
    )
    if not _remove_format_characters(cleaned).strip():
        raise BadInputError(f"Type a {field} first.")
    if len(cleaned) > max_length:
        raise BadInputError(f"A {field} is at most {max_length} characters, and this has {len(cleaned)}.")
    return cleaned


def _remove_format_characters(text: str) -> str:
    return "".join(char for char in text if unicodedata.category(char) != "Cf")


def clean_name(text: str, field: str = "name") -> str:
    return _clean_text(text, field, MAX_NAME_LENGTH)


def clean_message(text: str) -> str:
    return _clean_text(text, "message", MAX_MESSAGE_LENGTH)


def encode_code(random_bytes: bytes, length: int) -> str:
    """The last `length` digits of `random_bytes`, written in the codes' alphabet."""
    number, base = int.from_bytes(random_bytes), len(_CODE_ALPHABET)
    return "".join(_CODE_ALPHABET[number // base**index % base] for index in range(length))


def generate_code(length: int) -> str:
    return encode_code(secrets.token_bytes(32), length)


def clean_code(text: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", text).upper()))


def format_code(code: str) -> str:
    """Return `code` in groups of four, for reading aloud."""
    return " ".join(code[start : start + 4] for start in range(0, len(code), 4))
