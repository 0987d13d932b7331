import secrets

from django.db import models

# No vowels, so that an id never spells a word.
ALPHABET = "bcdfghjkmnpqrstvwxz23456789"


def _random_word(length: int) -> str:
    number, letters = secrets.randbelow(len(ALPHABET) ** length), []
    for _ in range(length):
        number, at = divmod(number, len(ALPHABET))
        letters.append(ALPHABET[at])
    return "".join(letters)


def new_id() -> str:
    return _random_word(13)


def new_link() -> str:
    """95 bits, and short enough for a small QR code."""
    return _random_word(20)


def new_stamp() -> str:
    """Random, not a counter: restoring a backup would rewind a counter."""
    return secrets.token_hex(8)


class Identified(models.Model):
    """A row whose id shows in links and in the API."""

    id = models.CharField(primary_key=True, max_length=16, default=new_id, editable=False)

    class Meta:
        abstract = True
