"""The lines of a pasted list, apart from their numbers and bullets."""

import re
from collections.abc import Callable

from scoring.names import fold

LONGEST_LINE = 5000
BULLET = re.compile(r"(?:[-–—•·*▪●◦]|[a-z]\)\s)\s*", re.I)
NUMBER = re.compile(
    r"(?P<sign>(?:n\.?[º°o]\.?|#) ?|[(\[])?(?P<number>[0-9]{1,4})"
    r"(?P<ordinal>\.?[º°ª]|(?:er|[rdtmvn][oa]|st|nd|rd|th)\b)?"
    r"(?:(?P<stop> *[.)\]:\-–—]+|\ufe0f?\u20e3)|(?P<cell> *[\t;]))?(?P<space>\s*)(?P<rest>.*)",
    re.I,
)
# “1º de Mayo”, “26 de Julio”, “4th of July”; but not “3 De la Cruz”.
OF_A_DATE = re.compile(
    r"(?:de|of) (?:enero|febrero|marzo|abril|mayo|junio|julio|agosto|sep?tiembre|octubre"
    r"|noviembre|diciembre|january|february|march|april|may|june|july|august|september|october"
    r"|november|december)\b",
    re.I,
)
# After a number, these make it a licence: “1234 y 5678”.
TO_A_PARTNER = re.compile(r"[/&+,@]|(?:y|e|and|con)\s", re.I)
# “12”, “#12”, “No. 12” and “N.º 12”, once folded. static/filter.js reads the same.
ALONE = re.compile(r"(?:#|n\.?[o°]?\.?|num\.?|numero|number)? ?([0-9]{1,6})(?:\.|[.,]00?)?")


def number_in(text: str) -> int | None:
    """Where the text is a number and no more."""
    found = ALONE.fullmatch(fold(text))
    return int(found[1]) if found else None


def unnumbered(text: str) -> list[tuple[int, str]]:
    return [(at, line) for at, _number, line in numbered(text)]


def numbered(
    text: str, names_a_team: Callable[[str], bool] = lambda _line: False, needs_name: bool = False
) -> list[tuple[int, int | None, str]]:
    """Each line that says anything, after its place in the text and the number that it bore.

    “3.” is numbering. A bare “3” may begin a name, which a team's often does and a person's seldom:
    the lines around it decide. Where each line `needs_name` before its colon, “3:” is that name.
    """
    lines = enumerate(text.removeprefix("\ufeff").splitlines(), 1)
    filled = [(at, _unbulleted(line)) for at, line in lines if line.strip()]
    found = [NUMBER.fullmatch(line) for _at, line in filled]
    numbers = [int(each["number"]) for each in found if each]
    mostly = 2 * len(numbers) > len(filled)
    running = set(numbers) if mostly else set()
    read = []
    for (at, line), parts in zip(filled, found, strict=True):
        bore = None
        if parts and not (needs_name and ":" in (parts["stop"] or "") and ":" not in parts["rest"]):
            number = int(parts["number"])
            counted = number - 1 in running or number + 1 in running
            if names_a_team(parts["rest"]):
                likely = counted or (number == 1 and not parts["ordinal"])
            else:
                likely = mostly or number <= len(filled)
            if _is_numbering(parts, counted=counted, likely=likely):
                bore, line = number, parts["rest"]
        if line.strip():
            read.append((at, bore, line))
    return read


def _unbulleted(line: str) -> str:
    # A tab at the start is an empty cell.
    line = line[:LONGEST_LINE].lstrip(" \xa0").rstrip()
    return line[bullet.end() :] if (bullet := BULLET.match(line)) else line


def _is_numbering(parts: re.Match[str], *, counted: bool, likely: bool) -> bool:
    rest, stop = parts["rest"], (parts["stop"] or "").strip()
    if not rest:
        return bool(stop)
    if OF_A_DATE.match(rest):
        return False
    if rest[0].isdigit():
        # “2. 1234” and “2) 3 Leones”, but not “12-345” or “2.0”.
        apart = bool(parts["space"] or parts["cell"])
        dotted = stop.startswith(".")
        return stop.startswith(")") or (apart and counted) or (dotted and (apart or counted))
    if stop or parts["cell"] or (parts["sign"] and parts["space"]):
        return True
    return likely and bool(parts["space"] or parts["ordinal"]) and not TO_A_PARTNER.match(rest)
