import re

# Not the one in "Los Tigres (Ana / Walter)".
BETWEEN = re.compile(r" ([/+]) (?![^(]*\))")


def partners_in(name: str) -> list[str]:
    """A pair's name cut where a line should break: ["Ana /", "Luis"]."""
    *parts, last = BETWEEN.split(name)
    signed = zip(parts[::2], parts[1::2], strict=True)
    return [*(f"{other}\N{NO-BREAK SPACE}{sign}" for other, sign in signed), last]
