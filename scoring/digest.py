"""A short mark for a question or a request, by which its answer or its repeat is known."""

import hashlib


def digest(*parts: object) -> str:
    return hashlib.blake2b(ascii(parts).encode(), digest_size=8).hexdigest()
