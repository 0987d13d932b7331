"""A club whose tournaments stop in the states that an upgrade could misread."""

from django.test import Client

from scoring.services.clubs import create_club
from tests.conftest import Api
from tests.tournaments.event import Event, ok


def eventful_club(owner):
    club, api = create_club(user=owner, name="Peña de los torneos"), Api(owner)

    groups = {"format": "round-robin", "groups": 2, "advance": 1}
    cup = Event(api, club, 8, groups, "knockout", name="Finished, with an annulled half group")
    cup.play(1)
    for seed in (6, 7):
        ok(cup.about(seed, "withdraw", played="annul"))
    cup.finish()
    prizes = club.tournaments.get(pk=cup.id).prizes
    for place, amount in enumerate((9000, 6000, 3000), 1):
        prizes.create(place=place, amount=amount)

    cup = Event(api, club, 0, {"format": "swiss", "rounds": 4}, name="A substitute in round 3")
    cup.enter_named("Ana Luis", "Eva Raúl", "Zoe Beto", "Inés Hugo", "Olga Iván", "Rosa Gael")
    cup.play(2)
    ok(cup.substitute(1, "Ana", "Walter"))
    cup.draw()

    cup = Event(api, club, 4, {"format": "round-robin", "league": True}, name="A league")
    cup.draw()
    cup.play_round(1)
    for seed in cup.pairs(2)[0]:
        ok(cup.about(seed, "withdraw"))

    schedule = {"format": "rotating", "rounds": 4, "pairing": "schedule"}
    cup = Event(api, club, 9, schedule, entrants="individuals", name="Drawn ahead")
    for _round in range(4):
        cup.draw()
    cup.play_round(1)

    Event(api, club, 5, "double-elimination", name="A bracket in play").play(2)
    Event(api, club, 3, "round-robin", entrants="squads", name="Squads").finish()
    return club


def answers_about(club, owner):
    """What the API and the downloads say of each tournament, by address."""
    api, client, answers = Api(owner), Client(), {}
    for cup in club.tournaments.all():
        paths = ["", "/entrants", *(f"/standings?stage={s.number}" for s in cup.stages.all())]
        for path in paths + [f"/rounds/{round.number}" for round in cup.rounds.all()]:
            answers[f"tournaments/{cup.pk}{path}"] = ok(api.get(f"tournaments/{cup.pk}{path}"))
        for path in ("standings.txt", "tables/prizes.csv") if cup.finished else ():
            answers[f"/t/{cup.pk}/{path}"] = client.get(f"/t/{cup.pk}/{path}").getvalue().decode()
    return answers
