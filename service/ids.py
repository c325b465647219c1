"""Random ids, and codes that a person can type."""

import secrets
import unicodedata

# Crockford's base 32: no I, L, O or U.
_ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
_LOOKALIKES = str.maketrans("OIL", "011")


def new_code(length: int) -> str:
    return "".join(_ALPHABET[byte % 32] for byte in secrets.token_bytes(length))


def new_id(prefix: str) -> str:
    return f"{prefix}_{new_code(16).lower()}"


def read_code(typed: str) -> str:
    """A code as it was issued, whatever its case, width, spacing, dashes and lookalikes."""
    plain = unicodedata.normalize("NFKC", typed).upper().translate(_LOOKALIKES)
    return "".join(filter(str.isalnum, plain))
