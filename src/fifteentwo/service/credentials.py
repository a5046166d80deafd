"""PINs, passwords, recovery codes and tokens: generating, validating and hashing them."""

import re
import secrets
import unicodedata
from hashlib import sha256
from string import ascii_lowercase

from argon2 import PasswordHasher
from argon2.exceptions import VerifyMismatchError

from fifteentwo.config import MAX_SECRET_LENGTH
from fifteentwo.errors import BadInputError
from fifteentwo.service.text import clean_code, encode_code, format_code

MIN_PIN_LENGTH = 6
MIN_PASSWORD_LENGTH = 8
_RECOVERY_LENGTH = 20  # 81 bits, so a plain hash is enough.

# Argon2id, at OWASP's recommended cost.
_HASHER = PasswordHasher(time_cost=2, memory_cost=19 * 1024, parallelism=1)

_KEYBOARD_SEQUENCES = (
    *("01234567890123456789", ascii_lowercase, "qwertyuiopasdfghjklzxcvbnm", "azertyuiop", "qwertzuiop"),
    *("1q2w3e4r5t6y", "1qaz2wsx3edc", "147258369", "789456123", "159753", "159357", "135790", "246810"),
    *("112233445566", "111222333", "123321", "123654", "102030", "1234qwer", "abcd1234", "12344321"),
)
_COMMON_PASSWORDS = frozenset(
    """password passw0rd p@ssword p@ssw0rd qwerty abc letmein welcome iloveyou trustno admin secret changeme
    sunshine princess football baseball superman starwars whatever computer internet dragon monkey
    cribbage crib fifteentwo fifteen""".split()  # noqa: SIM905
)


def clean_secret(text: str) -> str:
    """Return `text` without surrounding spaces or, in a PIN, separators."""
    secret = unicodedata.normalize("NFKC", text).strip()
    if len(secret) > MAX_SECRET_LENGTH:
        raise BadInputError(f"A password is at most {MAX_SECRET_LENGTH} characters.")
    digits = re.sub(r"[\s-]", "", secret)
    return "".join(str(int(digit)) for digit in digits) if digits.isdecimal() else secret


def check_strength(secret: str, username: str) -> None:
    if secret.isdecimal() and len(secret) < MIN_PIN_LENGTH:
        raise BadInputError(f"A PIN needs at least {MIN_PIN_LENGTH} digits.")
    if not secret.isdecimal() and len(secret) < MIN_PASSWORD_LENGTH:
        raise BadInputError(
            f"A password needs at least {MIN_PASSWORD_LENGTH} characters, "
            f"or use a PIN of {MIN_PIN_LENGTH} digits."
        )
    if reason := _find_weakness(secret.casefold().replace(" ", ""), username.replace(" ", "")):
        raise BadInputError(f"That is too easy to guess: {reason}. Choose another.")


def _find_weakness(secret: str, username: str) -> str | None:
    stem = secret.rstrip("0123456789!")
    if username in (secret, stem):
        return "it is your username"
    if re.fullmatch(r"(.{1,4}?)\1+", secret):
        return "it only repeats itself"
    if any(secret in sequence or secret in sequence[::-1] for sequence in _KEYBOARD_SEQUENCES):
        return "it follows the keys in order"
    return "it is among the first that people try" if stem in _COMMON_PASSWORDS else None


def hash_secret(secret: str) -> str:
    return _HASHER.hash(secret)


def verify_secret_hash(secret: str, secret_hash: str | None) -> bool:
    if secret_hash is None:
        # An unknown username must take as long as a wrong secret.
        hash_secret(secret)
        return False
    try:
        return _HASHER.verify(secret_hash, secret)
    except VerifyMismatchError:
        return False


def generate_id() -> str:
    return secrets.token_hex(10)


def generate_token() -> str:
    return secrets.token_hex(20)


def is_hex(text: str) -> bool:
    """Whether `text` has the form of an id or a token."""
    return re.fullmatch("[0-9a-f]{1,64}", text) is not None


def hash_token(token: str) -> str:
    return sha256(token.encode()).hexdigest()


def encode_recovery_code(random_bytes: bytes) -> str:
    """The recovery code that 32 `random_bytes` give."""
    return format_code(encode_code(random_bytes, _RECOVERY_LENGTH))


def hash_recovery_code(code: str) -> str:
    return hash_token(clean_code(code))
