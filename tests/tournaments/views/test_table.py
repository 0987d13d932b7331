"""Scoring at the table, as phones with no account do it."""

import pytest
from django.test import Client

from scoring.models import Game
from tests.factories import PlayerFactory
from tests.sweeps import slow, sweep
from tests.tournaments.event import ok, refused
from tests.tournaments.views.secretary import Secretary
from tournaments.models import Report
from tournaments.services.club.merging import merge_players


class Phone:
    def __init__(self, link):
        self.client = Client()
        self.pad = self.client.get(link, follow=True).request["PATH_INFO"]
        self.id = self.pad.split("/")[2].partition("-")[0]

    @property
    def game(self):
        return Game.objects.get(pk=self.id)

    def send(self, path="", **data):
        return self.client.post(self.pad + path, {"revision": self.game.revision, **data})

    def hand(self, winner, points, **more):
        return self.send(mode="points", winner=winner, points=points, **more)

    def win(self):
        for winner, points in ((1, 110), (2, 40), (1, 95)):
            assert self.hand(winner, points).status_code == 302

    def answer(self, answer, **more):
        return self.send("report/", answer=answer, **more)


def links(cup, round=1):
    return [link["path"] for link in ok(cup.api.get(f"{cup.url}/rounds/{round}/links"))]


def choose(cup, scoring):
    ok(cup.api.put(f"{cup.url}/scoring", {"scoring": scoring}))


@pytest.fixture
def cup(event):
    cup = event(4, "knockout")
    cup.draw()
    return cup


@pytest.fixture
def phone(cup):
    return Phone(links(cup)[0])


def test_a_reported_result_counts_only_once_the_desk_accepts_it(cup, phone, desk):
    phone.win()
    assert (phone.game.totals, cup.match(1, 4)["winner"]) == ([110, 40], None)
    assert b"Sent to the desk" in phone.client.get(phone.pad).content
    assert b"205" not in Client().get(f"/games/{phone.id}/").content.partition(b"<main")[2]
    assert phone.hand(2, 10).status_code in (409, 422)
    assert phone.answer("accept").status_code == 422
    assert Phone(links(cup)[0]).answer("confirm").status_code == 409

    seen = f"{phone.id}:{phone.game.revision}"
    assert seen in desk.get(f"/t/{cup.id}/desk/").text
    for _tap in range(2):
        assert (
            "notice bad"
            not in desk.post(f"/t/{cup.id}/desk/reports/", {"reports": seen}, follow=True).text
        )
    assert (phone.game.totals, phone.game.hands.count()) == ([205, 40], 3)
    assert cup.row(1)["won"] == 1
    assert "Table 1 reported 205–40 in round 1." in desk.get(f"/t/{cup.id}/desk/history/").text


@pytest.mark.parametrize(
    "path", sweep(["undo/", "clear/", "hands/1/delete/", "totals/", "delete/"], daily=["undo/"])
)
def test_the_link_changes_nothing_once_the_result_is_in(cup, phone, path):
    phone.hand(1, 50)
    cup.beat(1, 4, 200, 100, reason="From the sheet")
    assert phone.send(path, reason="x", total_1=0, total_2=200).status_code == 409
    assert phone.game.totals == [200, 100]
    assert "From the sheet" not in phone.client.get(phone.pad).text


@pytest.mark.slow
def test_the_last_hand_sent_again_is_not_a_second_report(cup, phone):
    phone.win()
    assert phone.hand(1, 95, revision=2).status_code == 302
    assert [report["revision"] for report in ok(cup.api.get(f"{cup.url}/reports"))] == [3]


def test_only_another_phone_of_the_other_side_confirms(cup, phone):
    choose(cup, "confirm")
    seats = {seat.number: seat.player_id for seat in phone.game.seats.all()}
    partner, rival = Phone(links(cup)[0]), Phone(links(cup)[0])
    for each, seat in ((phone, 1), (partner, 3), (rival, 2)):
        each.client.get(f"/t/{cup.id}/me/{seats[seat]}/")
    phone.win()
    for each in (phone, partner):
        assert "from their own phone" in each.answer("confirm").text
    assert rival.answer("confirm").status_code == 302
    assert cup.match(1, 4)["winner"] == 1


def test_a_phone_that_remembers_a_merged_player_is_still_of_their_side(cup, phone, club):
    choose(cup, "confirm")
    partner, seats = Phone(links(cup)[0]), list(phone.game.seats.values_list("player", flat=True))
    for each, player in ((phone, seats[0]), (partner, seats[2])):
        each.client.get(f"/t/{cup.id}/me/{player}/")
    merge_players(club=club, user=None, player_id=seats[2], into_id=PlayerFactory(club=club).pk)
    phone.win()
    assert "from their own phone" in partner.answer("confirm").text


def test_a_dispute_is_for_the_desk_alone(cup, phone):
    choose(cup, "confirm")
    phone.win()
    rival = Phone(links(cup)[0])
    assert rival.answer("dispute", objection="It was 59").status_code == 302
    assert [each.status_code for each in (rival.answer("confirm"), phone.answer("back"))] == [
        409,
        409,
    ]
    [report] = ok(cup.api.get(f"{cup.url}/reports"))
    assert (report["disputed"], report["objection"]) == (True, "It was 59")
    refused(cup.api.post(f"games/{phone.id}/report", {"revision": 3}), 409)
    ok(cup.api.post(f"games/{phone.id}/report", {"revision": report["revision"], "accept": False}))
    assert phone.hand(1, 59).status_code == 302
    assert phone.game.totals == [169, 40]


@pytest.mark.slow
def test_the_same_totals_from_the_paper_sheet_keep_the_tables_hands(cup, phone):
    phone.win()
    cup.beat(1, 4, 205, 40)
    assert phone.game.hands.count() == 3
    assert ok(cup.api.get(f"{cup.url}/reports")) == []


def test_a_token_with_the_link_is_no_more_than_the_table(cup, phone, api_as, outsider):
    stranger, route = api_as(outsider), phone.pad.strip("/")
    ok(stranger.put(f"{route}/result", {"totals": [200, 0]}))
    refused(stranger.post(f"{route}/report", {"revision": 1}), 404)
    assert not phone.game.finished


@pytest.mark.parametrize("how", ["revoked", "all revoked", "desk only", slow("swapped")])
def test_a_link_stops_working(cup, phone, desk, how):
    [link, _other] = links(cup)
    if how == "revoked":
        desk.post(f"/t/{cup.id}/desk/hall/revoke/", {"match": cup.match(1, 4)["id"]})
    elif how == "all revoked":
        ok(cup.post("revoke-links"))
    elif how == "desk only":
        choose(cup, "desk")
    else:
        ok(cup.post("rounds/1/swap", {"entrants": [cup.ids[4], cup.ids[3]]}))
    assert phone.client.get(link).status_code == 404
    assert phone.hand(1, 35).status_code == 404
    assert link not in links(cup)


@pytest.mark.slow
def test_one_link_serves_each_game_of_a_longer_match_in_a_private_club(event, club):
    club.is_public = False
    club.save()
    cup = event(2, {"format": "knockout", "best_of": 3})
    cup.draw()
    first = Phone(links(cup)[0])
    first.win()
    cup.beat(1, 2, 205, 40)
    second = Phone(links(cup)[0])
    assert second.id != first.id
    assert second.pad in first.client.get(first.pad).text


def test_each_board_of_a_squads_match_opens_its_own_game(event):
    cup = event(2, "knockout", entrants="squads")
    cup.draw()
    assert [Phone(link).id for link in links(cup)] == cup.match(1, 2)["games"]


def test_reopening_says_which_hand_it_takes_off(phone):
    phone.win()
    page = phone.client.get(phone.answer("back").url)
    message, _reopened = map(str, page.context["messages"])
    assert (message.startswith("Hand 3 was taken off"), "95" in message) == (True, True)
    assert phone.game.totals == [110, 40]


@pytest.mark.slow
def test_a_pair_that_reports_and_goes_home_does_not_forfeit(cup, phone):
    phone.win()
    assert "has reported a result" in refused(cup.about(1, "withdraw"), 409)["message"]
    ok(cup.api.post(f"games/{phone.id}/report", {"revision": phone.game.revision}))
    ok(cup.about(1, "withdraw"))
    assert phone.game.totals == [205, 40]


@pytest.mark.parametrize(
    ("change", "status"),
    [("substitute", 409), slow("lineup", 409), slow("swap", 409), slow("take-back", 422)],
)
def test_a_report_of_totals_alone_is_not_lost_to_a_change(cup, phone, change, status):
    phone.send("totals/", total_1=205, total_2=140)
    api, two = cup.api, {"players": ["P1a", "Yoel"]}
    response = {
        "substitute": lambda: api.put(f"entrants/{cup.ids[1]}/players", two),
        "lineup": lambda: api.put(
            f"matches/{cup.match(1, 4)['id']}/lineup", two | {"entrant": cup.ids[1]}
        ),
        "swap": lambda: cup.post("rounds/1/swap", {"entrants": [cup.ids[1], cup.ids[2]]}),
        "take-back": lambda: api.delete(f"{cup.url}/rounds/1"),
    }[change]()
    assert (response.status_code, Report.standing().count()) == (status, 1)


def test_a_sheet_is_set_beside_a_report_and_accepts_one_that_is_the_same(cup, phone, secretary):
    phone.win()
    desk = Secretary(secretary, cup)
    card = desk.types(1, 205, 48)
    assert all(words in card for words in ("Reported by the table", "205–40", "205–48"))
    assert "205–40" in desk.types(1, 205, 40)
    assert (phone.game.finished, phone.game.hands.count()) == (True, 3)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("path", "body"),
    [
        ("hands", {"winner": 2, "points": 10}),
        ("result", {"totals": [205, 50], "reason": "As signed"}),
    ],
)
def test_the_history_says_what_became_of_a_report_that_the_desk_wrote_over(
    cup, phone, api, desk, path, body
):
    phone.win()
    Phone(links(cup)[0]).answer("dispute", objection="It was 50")
    ok(api.send("POST" if path == "hands" else "PUT", f"games/{phone.id}/{path}", body))
    assert ok(api.get(f"{cup.url}/reports")) == []
    history = desk.get(f"/t/{cup.id}/desk/history/").text
    assert "The report of 205–40 at table 1 in round 1 was set aside" in history


def test_a_report_alone_shows_that_play_has_begun(cup, phone, api, desk):
    phone.send("totals/", total_1=200, total_2=90)
    assert (phone.game.started, cup.schedule["games"][phone.id]) == (False, "reported")
    refused(api.delete(f"{cup.url}/rounds/1"), 422)
    assert "has results" in desk.post(f"/t/{cup.id}/desk/delete/", follow=True).text
    assert Report.objects.exists()
