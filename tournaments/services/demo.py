"""A made-up club to look around in. The simulator plays every hand with real tiles."""

import datetime
from dataclasses import replace
from itertools import islice, pairwise
from random import Random

from django.db import transaction
from django.utils import translation

from scoring.engine.presets import PRESETS
from scoring.engine.simulate import simulate_game
from scoring.models import Club, Game
from scoring.queries.sheet import rules_of
from scoring.services.editing import Edit
from scoring.services.games import play_again, start_game
from scoring.services.hands import add_hand
from tournaments.engine.cards import Card, Line
from tournaments.engine.plan import Plan
from tournaments.importing.pasted import NewEntrant
from tournaments.models import Circuit, Tournament
from tournaments.queries.league.snapshot import LeagueSnapshot
from tournaments.queries.league.terms import published_leagues
from tournaments.queries.qualifiers import open_ties
from tournaments.queries.settings import Settings
from tournaments.queries.snapshot import Snapshot
from tournaments.services.club.circuits import save_circuit
from tournaments.services.event.settings import create_tournament
from tournaments.services.league.calendar import make_calendar
from tournaments.services.league.seasons import create_league
from tournaments.services.play.cards import enter_card
from tournaments.services.play.fixtures import move_match
from tournaments.services.play.rounds import publish_round
from tournaments.services.play.sent_cards import send_card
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
NEW_PARTNERS = tuple((one, other) for (one, _), (_, other) in pairwise(PAIRS[:5]))
SURNAMES = ("Pérez", "Díaz", "Suárez")
TEAMS = (
    ("Los Tranqueros", "Bar La Esquina"),
    ("Doble Blanco", "Bar La Esquina"),
    ("La Capicúa", "Casino del Puerto"),
    ("Los Veteranos", "Hogar del Jubilado"),
    ("Peña El Agua", "Café Central"),
    ("La Caja de Muertos", "Bodega Antigua"),
    ("Los Botagordas", "Bar El Muelle"),
    ("La Salida", "Centro Social"),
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
    spring = _create(club, "Abierto de ejemplo", (Plan("knockout"),), NEW_PARTNERS, days_ago=21)
    while not spring.finished:
        _play_round(spring, rng)
    weights = {spring.pk: 100, cup.pk: 200, league.pk: 100}
    save_circuit(
        circuit=Circuit(club=club),
        user=None,
        name="Circuito de ejemplo",
        place_points=[10, 6, 4, 2],
        best=1,
        events=weights,
    )
    with translation.override("es"):
        _add_league(club, rng)
    game = start_game(club=club, user=None, rules=CUBAN, sides=PAIRS[:2])
    _play(play_again(game=_play(game, rng)), rng, most_hands=3)
    return club


def _add_league(club: Club, rng: Random) -> None:
    """Three rounds in, with one match postponed and one card to confirm."""
    names = (f"{given} {surname}" for surname in SURNAMES for pair in PAIRS for given in pair)
    teams = [NewEntrant(team, tuple(islice(names, 6)), venue=venue) for team, venue in TEAMS]
    terms = published_leagues()["singles"].terms
    league = create_league(
        club,
        None,
        name="Liga de bares",
        season=str(club.day_of().year),
        rules=CUBAN,
        terms=replace(terms, own=terms.own | {"promoted": 1, "stands_after": None}),
        divisions=[teams[:4], teams[4:]],
    )
    first_day = club.day_of() - datetime.timedelta(days=16)
    make_calendar(league, None, first_day=first_day, hour=datetime.time(20, 30))
    squads = {team.name: team.players for team in teams}
    put_off, *played, sent = (f for f in LeagueSnapshot(league).fixtures if f.round.number <= 3)
    for fixture in (*played, sent):
        lineups = tuple((*squads[t.name], *rng.sample(squads[t.name], 6)) for t in fixture.teams)
        card = Card(lines=tuple(Line(rng.choice((1, 2))) for _game in range(9)), lineups=lineups)
        if fixture is sent:
            send_card(fixture.match, side=1, card=card)
        else:
            enter_card(fixture.match, None, card=card)
    move_match(put_off.match, None, postponed=True)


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
