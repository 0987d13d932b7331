"""The words of a heading, in Spanish or English."""

import re
from collections.abc import Sequence

from scoring.names import fold


def _of(text: str) -> frozenset[str]:
    return frozenset(text.split())


DATE = _of("fecha date dia day cuando when")
TARGET = _of("meta target objetivo goal")
TIMED = _of("timed reloj clock")
RESULT = _of("resultado result marcador final")
POINTS = _of(
    "puntos punto points point pts ptos score scores tantos puntuacion puntaje total pf pc pa"
)
SEAT = _of("asiento seat silla")
PARTNER = _of("companero companera partner")
PERSON = SEAT | PARTNER | _of("jugador jugadora player j p integrante miembro member")
WINNERS = _of("ganador ganadora ganadores ganadoras winner winners")
LOSERS = _of("perdedor perdedora perdedores perdedoras loser losers")
OURS = WINNERS | _of("nosotros us local home")
THEIRS = LOSERS | _of(
    "rival rivales contrario contrarios oponente oponentes opponent opponents "
    "ellos them visitante away contra against pc pa"
)
PAIR = _of("pareja parejas pair equipo team lado side dupla jugadores players")
CLUB = _of("club pena")
NOT_A_NAME = _of("id no num numero number mesa table ronda round telefono phone email correo")


def tokens(header: str) -> list[str]:
    without_asides = re.sub(r"\(.*?\)", lambda m: m[0] if len(m[0]) < 12 else "", header)
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", without_asides)
    return re.findall(r"[a-z]+|[0-9]{1,4}", fold(spaced))


def side_order(header: Sequence[str]) -> tuple[bool, list[int]]:
    """Side first, then place in it: “Player 1 of team 2” and “Player 1B” follow “Player 2A”."""
    marks = []
    for index, (before, word) in enumerate(zip(["", *header], header, strict=False)):
        is_letter = word in ("a", "b", "c", "d") and "favor" not in header[index + 1 : index + 2]
        if is_letter or word.isdigit():
            number = "abcd".index(word) + 1 if is_letter else int(word)
            marks.append((not (is_letter or before in PAIR), number))
    marks.sort(key=lambda mark: mark[0])
    return bool(set(header) & THEIRS), [number for _later, number in marks]
