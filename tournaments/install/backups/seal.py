"""A checksum of a whole backup, kept in its header. SQLite's own check sees no changed value."""

import zlib
from pathlib import Path

# Where SQLite keeps `user_version`, which it leaves to the program.
AT, SIZE = 60, 4
UNSEALED = bytes(SIZE)


def _stored_and_true(path: Path) -> tuple[bytes, bytes]:
    with path.open("rb") as file:
        checksum, stored = zlib.crc32(file.read(AT)), file.read(SIZE)
        while block := file.read(2**20):
            checksum = zlib.crc32(block, checksum)
    return stored, checksum.to_bytes(SIZE)


def seal(path: Path) -> None:
    _stored, checksum = _stored_and_true(path)
    with path.open("rb+") as file:
        file.seek(AT)
        file.write(checksum)


def is_broken(path: Path) -> bool:
    """A plain copy of the live database has no seal, and passes."""
    stored, checksum = _stored_and_true(path)
    return stored not in (UNSEALED, checksum)
