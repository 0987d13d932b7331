"""A club with a little of everything, and names that a program might take for code."""

import datetime

from scoring.engine.presets import PRESETS
from scoring.models import Game
from scoring.models.ids import new_link
from scoring.services.clubs import create_club
from scoring.services.editing import Edit
from scoring.services.face import change_face
from scoring.services.house_rules import save_house_rules
from scoring.services.results import set_totals
from scoring.services.teams import add_team
from tests.conftest import Api
from tests.pictures import a_pdf, a_picture
from tests.tables import played, won
from tests.tournaments.event import Event, ok
from tournaments.engine.cards import Card, Line
from tournaments.importing.pasted import NewEntrant
from tournaments.importing.reading import Options
from tournaments.models import Captain, Circuit, Hall, MatchGame, Penalty, Prize, Season
from tournaments.queries.league.snapshot import LeagueSnapshot
from tournaments.queries.league.terms import published_leagues
from tournaments.services.club import imports, nights
from tournaments.services.club.circuits import save_circuit
from tournaments.services.entrants import registrations
from tournaments.services.event import announcing
from tournaments.services.event.event_templates import save_template
from tournaments.services.event.rulebooks import set_rulebook
from tournaments.services.event.sponsors import add_sponsor
from tournaments.services.league.calendar import make_calendar
from tournaments.services.league.seasons import create_league
from tournaments.services.league.teams import link_captains, sign_players
from tournaments.services.play.cards import enter_card
from tournaments.services.play.fixtures import add_photo
from tournaments.services.play.sent_cards import send_card

AWKWARD = ["=1+1", "<b>Pepe</b>", 'Pérez, José "Cheo"', "O'Neill"]
# A player's contact and the Wi-Fi's password.
SECRETS = ["555-0199", "wifi-secreto"]
CUBAN = PRESETS["cuban"]


def lifelike_club(owner):
    club = create_club(user=owner, name="<b>Peña</b>")
    change_face(club=club, user=owner, colour="#b3261e", logo=a_picture(), without_logo=False)
    save_house_rules(club=club, user=owner, name="<b>Casa</b>", rules=CUBAN)
    add_team(club=club, user=owner, first=AWKWARD[0], second=AWKWARD[1], create_players=True)
    past = imports.new_import(
        club, "<b>old</b>", b"Date,Pair A,Pair B,Result\n2025-01-13,Ana/Luis,Eva/Zoe,200-0"
    )
    imports.run_import(batch=past, user=owner, reading=imports.read(past, Options(CUBAN)))
    Season.objects.create(
        club=club,
        name="<b>Liga</b>",
        start=datetime.date(2000, 1, 1),
        end=datetime.date(2100, 1, 1),
        place_points=[10, 6],
    )

    night = nights.start_night(club=club, user=owner, rules=CUBAN, method="lot", tables=None)
    nights.arrive(night=night, names=AWKWARD)
    nights.seat_tables(night=night, method="lot")
    played(night.games.get(), won(2, 90), won(1, 110), won(1, 95))

    cup = Event(
        Api(owner), club, 0, {"format": "round-robin", "advance": 2}, "knockout", name="<b>Copa</b>"
    )
    field = [
        {"players": AWKWARD[:2]},
        {"players": AWKWARD[2:]},
        {"name": "<b>Tigres</b>", "players": ["Ana", "Luis"]},
    ]
    entrants = ok(cup.post("entrants", field))
    cup.ids = {seed: entrant["id"] for seed, entrant in enumerate(entrants, 1)}
    cup.seeds = {entrant: seed for seed, entrant in cup.ids.items()}
    event = club.tournaments.get()
    values = {
        "takes_registrations": True,
        "cap": 3,
        "categories": ["<b>Damas</b>"],
        "venue": "<b>Sala</b>",
        "time": datetime.time(18, 30),
        "closes_on": datetime.date(2100, 1, 1),
        "fee": 1250,
    }
    add_sponsor(event, owner, name="<b>Ron</b>", logo=a_picture())
    set_rulebook(event, owner, pdf=a_pdf())
    announcing.announce(tournament=event, user=owner, **values)
    details = registrations.Details("<b>Eva</b>", "Zoe", contact=SECRETS[0])
    registrations.register(tournament=event, details=details, link=new_link())
    announcing.set_prizes(
        tournament=event,
        user=owner,
        prizes=[Prize(place=1, thing="<b>Ron</b>")],
        pot=5000,
        one_each=False,
    )
    save_template(event, owner, name="<b>Sábado</b>", sentence="<b>Así</b>", fitted=True)
    Hall.objects.create(tournament=event, wifi_name="<b>Red</b>", wifi_password=SECRETS[1])
    for _round in range(3):
        cup.draw()
    announcing.mark_paid(tournament=event, user=owner, entrant_id=cup.ids[1], paid=True)
    event.rounds.update(date=datetime.date(2026, 11, 3))
    ok(cup.post("rounds/1/clock/start", {"minutes": 50}))
    for first, second in ((1, 2), (2, 3), (3, 1)):
        cup.beat(first, second, 200, 90)
    cup.beat(1, 2, 200, 100, reason="<b>Misread</b>")
    cup.beat(2, 3, 200, 100, reason="Misread")
    cup.beat(3, 1, 200, 100, reason="Misread")
    ok(cup.about(1, "penalties", points=0, reason="<b>Signals</b>"))
    ok(cup.post("ties", {"method": "lot"}))
    final = Game.objects.get(pk=cup.draw()["matches"][0]["games"][0])
    final.table_link = MatchGame.objects.get(game=final).match.link
    set_totals(game=final, totals=[200, 150], edit=Edit(None))
    club.refresh_from_db()
    return club


def whole_club(owner):
    """With a league and a circuit too, so that every kind of row and page is there."""
    club = lifelike_club(owner)
    cup = {club.tournaments.get().pk: 150}
    save_circuit(
        circuit=Circuit(club=club),
        user=owner,
        name="<b>Copas</b>",
        place_points=[10],
        best=1,
        events=cup,
    )
    teams = [NewEntrant("<b>Tigres</b>", tuple(AWKWARD[:2]), venue="<b>Sala</b>")]
    teams.append(NewEntrant("=Leones", tuple(AWKWARD[2:]), venue="<b>Sala</b>"))
    named = {"name": "<b>Liga</b>", "season": "1", "rules": CUBAN}
    terms = published_leagues()["twelve"].terms
    league = create_league(club, owner, terms=terms, divisions=[teams], **named)
    make_calendar(league, owner, first_day=datetime.date(2026, 10, 1), hour=datetime.time(20))
    link_captains(league, owner)
    first, second = LeagueSnapshot(league).fixtures
    sign_players(first.teams[0], owner, players=["<b>Eva</b>"], day=first.tournament.club.day_of())
    card = Card(lines=(Line(1, (200, 10)), *[Line(2)] * 11), lineups=(AWKWARD[:2], AWKWARD[2:]))
    enter_card(first.match, owner, card=card)
    send_card(second.match, side=1, card=card)
    add_photo(second.match, None, photo=a_picture(), side=1)
    club.refresh_from_db()
    return club


def ids_in(club):
    """Something real for each parameter of an address, in a `whole_club`."""
    cup = club.tournaments.get(league=None)
    team, game, league = club.teams.get(), club.nights.get().games.get(), club.leagues.get()
    captain = Captain.objects.filter(entrant__tournament__league=league).first()
    penalty = Penalty.objects.get(stage__tournament=cup)
    return {
        "club_id": club.pk,
        "logo_id": club.logos.earliest("pk").pk,
        "colour": "b3261e",
        "tournament_id": cup.pk,
        "entrant_id": penalty.entrant_id,
        "penalty_id": penalty.pk,
        # There is none, which is said only to those who may undo one.
        "settlement_id": 1,
        "match_id": cup.matches.get(round__number=1).pk,
        "change_id": club.changes.filter(host=cup.pk, before__finished=True).first().pk,
        "season_id": club.seasons.get().pk,
        "league_id": league.pk,
        "squad_id": captain.entrant_id,
        "captain_link": captain.link,
        "fixture_id": league.tournaments.get().matches.get(round__number=2).pk,
        "circuit_id": club.circuits.get().pk,
        "like": "twelve",
        "night_id": club.nights.get().pk,
        "import_id": club.imports.get().pk,
        "template_key": club.event_templates.get().pk,
        "rules_id": club.house_rules.get().pk,
        "member_id": club.memberships.first().user_id,
        "team_id": team.pk,
        "second": team.second_id,
        "registration_id": cup.registrations.get().pk,
        "link": cup.registrations.get().link,
        **dict.fromkeys(("first", "who", "player_id"), team.first_id),
        **dict.fromkeys(("reference", "game_id"), game.pk),
        **dict.fromkeys(("number", "stage", "board", "token_id", "invitation_id"), 1),
        **dict.fromkeys(("secret", "handover_id", "uidb64", "token"), "unknown"),
        **{
            "table": "players",
            "format": "csv",
            "paper": "report",
            "button": "pause",
            "choice": "cuban",
            "code": "en",
        },
    }
