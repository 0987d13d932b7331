"""A made-up club to look around in. The simulator plays every hand with real tiles."""

import datetime
from random import Random

from django.db import transaction

from scoring.engine.presets import PRESETS
from scoring.engine.simulate import simulate_game
from scoring.models import Club, Game
from scoring.queries.sheet import rules_of
from scoring.services.editing import Edit
from scoring.services.games import play_again, start_game
from scoring.services.hands import add_hand
from tournaments.engine.plan import Plan
from tournaments.importing.pasted import NewEntrant
from tournaments.models import Tournament
from tournaments.queries.qualifiers import open_ties
from tournaments.queries.settings import Settings
from tournaments.queries.snapshot import Snapshot
from tournaments.services.event.settings import create_tournament
from tournaments.services.play.rounds import publish_round
from tournaments.services.play.ties import settle_tie

DEMO_ID = "demo"
CUBAN = PRESETS["cuban"]
PAIRS = (
    ("Caridad", "Lázaro"),
    ("Ofelia", "Ramón"),
    ("Mercedes", "Tomás"),
    ("Nieves", "Rogelio"),
    ("Zoila", "Arsenio"),
    ("Dulce", "Máximo"),
    ("Yolanda", "Pancho"),
    ("Inés", "Orestes"),
)


@transaction.atomic
def add_demo_club() -> Club:
    club, is_new = Club.objects.get_or_create(pk=DEMO_ID, defaults={"name": "Peña de ejemplo"})
    if not is_new:
        return club
    rng, today = Random(9), club.day_of()
    start, end = today - datetime.timedelta(days=30), today + datetime.timedelta(days=335)
    club.seasons.create(
        name="Temporada de ejemplo", start=start, end=end, place_points=[10, 6, 4, 2]
    )
    finals = (Plan("round-robin", groups=2, advance=2), Plan("knockout", third_place=True))
    cup = _create(club, "Copa de ejemplo", finals, PAIRS, days_ago=7)
    while not cup.finished:
        _play_round(cup, rng)
    league = _create(club, "Liga de ejemplo", (Plan("round-robin"),), PAIRS[:6], days_ago=0)
    for _round in range(2):
        _play_round(league, rng)
    _play_round(league, rng, most_hands=2)
    game = start_game(club=club, user=None, rules=CUBAN, sides=PAIRS[:2])
    _play(play_again(game=_play(game, rng)), rng, most_hands=3)
    return club


def _create(
    club: Club,
    name: str,
    plans: tuple[Plan, ...],
    pairs: tuple[tuple[str, str], ...],
    days_ago: int,
) -> Tournament:
    date = club.day_of() - datetime.timedelta(days=days_ago)
    return create_tournament(
        club=club,
        user=None,
        settings=Settings(name, CUBAN, plans, date=date),
        entrants=tuple(NewEntrant(players=pair) for pair in pairs),
        seed=9,
    )


def _play_round(tournament: Tournament, rng: Random, most_hands: int | None = None) -> None:
    while open_ties(Snapshot(tournament)):
        settle_tie(tournament=tournament, user=None, method="lot")
    round = publish_round(tournament=tournament, user=None)
    for match in round.matches.order_by("position"):
        _play(match.games.get().game, rng, most_hands)
    tournament.refresh_from_db()


def _play(game: Game, rng: Random, most_hands: int | None = None) -> Game:
    for entry in simulate_game(rules_of(game), rng)[:most_hands]:
        game = add_hand(game=game, entry=entry, edit=Edit(None))
    return game
