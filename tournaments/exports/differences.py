"""A snapshot as its difference from an earlier one. It has a row to a line, and few rows change."""

import hashlib

# A new line; or the first and the count of some old ones.
Step = str | tuple[int, int]


def mark_of(snapshot: bytes) -> str:
    return hashlib.blake2b(snapshot, digest_size=12).hexdigest()


def difference(old: bytes, new: bytes) -> list[Step]:
    places = {line: at for at, line in enumerate(old.split(b"\n"))}
    steps: list[Step] = []
    for line in new.split(b"\n"):
        at, last = places.get(line), steps[-1] if steps else ""
        if at is None:
            steps.append(line.decode())
        elif isinstance(last, tuple) and sum(last) == at:
            steps[-1] = last[0], last[1] + 1
        else:
            steps.append((at, 1))
    return steps


def patched(old: bytes, steps: list[Step], most_bytes: int) -> bytes:
    """It stops soon after `most_bytes`, so the caller can tell that there was more."""
    lines, new = old.split(b"\n"), bytearray()
    for step in steps:
        new += step.encode() if isinstance(step, str) else b"\n".join(lines[step[0] : sum(step)])
        new += b"\n"
        if len(new) > most_bytes + 1:
            break
    return bytes(new[:-1])
