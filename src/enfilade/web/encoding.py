"""Answers as JSON, and their schemas, in the form that `--json` prints."""

import hashlib
from fractions import Fraction
from typing import Any

import msgspec

from enfilade.geometry.lengths import Length
from enfilade.play.log import plain

encode = msgspec.json.Encoder(enc_hook=plain).encode
encode_canonically = msgspec.json.Encoder(enc_hook=plain, order="deterministic").encode
"""Any state, to be digested: equal values give equal bytes in every process."""


def digest(*parts: bytes) -> str:
    """A short name for some content."""
    return hashlib.blake2b(b"\0".join(parts), digest_size=8).hexdigest()


def schema_of_number(kind: type) -> dict[str, Any]:
    if issubclass(kind, Length):
        return {"type": "number", "description": "Metres."}
    if issubclass(kind, Fraction):
        return {"type": "string", "description": 'An exact fraction, such as "5/8", "0" or "1".'}
    raise NotImplementedError(kind)
