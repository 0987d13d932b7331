"""Individuals change partner each round, and each keeps their own record."""

from tournaments.engine.rotating.limits import check, length, pause, waits
from tournaments.engine.rotating.rounds import draw, exhausted

OPTIONS = ("rounds", "games_each", "pairing", "partners")

__all__ = ["OPTIONS", "check", "draw", "exhausted", "length", "pause", "waits"]
