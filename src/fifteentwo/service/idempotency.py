"""Secrets that a client can be given again, if it repeats a request with the same `Idempotency-Key`."""

import hmac
import re
from secrets import token_bytes, token_hex
from typing import NamedTuple

from fifteentwo.errors import BadInputError
from fifteentwo.store.idempotent_requests import RequestRecord

# 22 characters hold 128 bits in base64. Hexadecimal and UUIDs are longer.
_KEY_PATTERN = re.compile(r"[A-Za-z0-9+/=_-]{22,128}")


class RequestSecrets(NamedTuple):
    """The source of the tokens and the recovery code that one request gives out."""

    request_key: bytes
    """Follows from the client's key and the whole request. It is never stored."""
    salt: str
    is_repeatable: bool

    @classmethod
    def generate(cls) -> RequestSecrets:
        """For a request with no key, which cannot be repeated."""
        return cls(token_bytes(32), "", is_repeatable=False)

    @classmethod
    def from_key(cls, idempotency_key: str, request: bytes) -> RequestSecrets:
        """`request` is the path and the body, so that a key repeats nothing but the same request."""
        key = idempotency_key.strip().strip('"')
        if not _KEY_PATTERN.fullmatch(key):
            raise BadInputError(
                "Idempotency-Key must be 128 random bits or more, as hexadecimal, base64 or a UUID."
            )
        return cls(hmac.digest(key.encode(), request, "sha256"), token_hex(20), is_repeatable=True)

    @property
    def record(self) -> RequestRecord:
        return RequestRecord(hmac.digest(self.request_key, b"request", "sha256").hex(), self.salt)

    def derive_bytes(self, purpose: str) -> bytes:
        return hmac.digest(self.request_key, f"{purpose} {self.salt}".encode(), "sha256")

    def derive_token(self, purpose: str) -> str:
        """160 bits, as from `credentials.new_token`."""
        return self.derive_bytes(purpose)[:20].hex()
