"""How am I doing? A club's pages for a player who has picked their name."""

import datetime
import html
import re

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils.html import strip_tags

from scoring.engine.presets import PRESETS
from scoring.models import Club, Game, Player
from scoring.services.players import add_player
from scoring.services.results import set_totals
from scoring.services.undoable import undo_change
from scoring.templatetags import lists
from tests.tables import ANYONE, played, sit, won
from tests.tournaments.old_games import bring
from tournaments.models import MatchGame
from tournaments.services.club import nights
from tournaments.services.club.anonymity import anonymize_player
from tournaments.services.club.merging import merge_players


def words(markup):
    return " ".join(html.unescape(strip_tags(markup)).split())


def id_of(name):
    return Player.objects.get(name=name).pk


def play(club, days_ago, *games):
    """Each game is its four names, the winners first, and the losers' total."""
    day = club.day_of() - datetime.timedelta(days_ago)
    bring(club, [(day, *names.split(), 200, total) for names, total in games])


def season_of(club, days, **more):
    today, span = club.day_of(), datetime.timedelta(days)
    return club.seasons.create(name="Otoño", start=today - span, end=today + span, **more)


@pytest.fixture
def year(club):
    """Ana has 4 wins, Luis 2, and Eva and Zoe 1 each; one of Ana's and Luis's is long past."""
    season_of(club, 30)
    play(club, 100, ("Ana Luis Eva Zoe", 150))
    play(club, 7, ("Ana Luis Eva Zoe", 100))
    play(club, 1, ("Ana Eva Luis Zoe", 0), ("Ana Zoe Luis Eva", 190))
    return club


@pytest.fixture
def home(client, club):
    def page_of(name):
        return client.get(f"/clubs/{club.pk}/me/{id_of(name)}/", follow=True).text

    return page_of


def card(page):
    return words(re.search(r'<section class="card doing".*?</section>', page, re.S)[0])


def banners(page):
    found = re.findall(r'<a class="banner" href="([^"]+)">(.*?)</a>', page, re.S)
    return [(words(text), url) for url, text in found]


def rows(page):
    """As a phone shows them."""
    body = page.split("<tbody>")[1].split("</tbody>")[0]
    body = re.sub(r'</summary>.*?</details>|<td class="num wide">.*?</td>', "", body, flags=re.S)
    return [words(row) for row in body.split("</tr>")[:-1]]


def test_the_place_the_distance_and_the_form(year, home):
    assert card(home("Ana")) == "Ana Otoño Not me 1st of 4 2 games ahead of Eva W W W W My record"
    assert "2nd of 4 ▲up 1 2 games behind Ana L L W L" in card(home("Eva"))
    assert "3rd of 4 ▼down 2 200 behind Eva on effectiveness W W L L" in card(home("Luis"))


def test_the_distance_is_in_the_figure_that_orders_the_season(club, home):
    season_of(club, 5, criteria=["points_against"])
    play(club, 1, ("Ana Luis Eva Zoe", 170))
    assert "1st of 4 level with Luis" in card(home("Ana"))
    assert re.search("3rd of 4 30 behind (Ana|Luis) on points against", card(home("Zoe")))


def test_with_no_season_under_way_every_game_counts(client, year, home):
    year.seasons.update(end=year.day_of() - datetime.timedelta(2))
    assert "Luis All time Not me 2nd of 4 ▼down 1 2 games behind Ana" in card(home("Luis"))
    page = client.get(f"/clubs/{year.pk}/season/").text
    assert "so every game counts" in page
    assert year.seasons.get().get_absolute_url() in page


def test_one_with_too_few_games_is_told_how_many_they_lack(year, owner, home):
    year.seasons.update(min_games=4)
    add_player(club=year, user=owner, name="Nuevo")
    assert "Finish 1 more game to have a place" in card(home("Ana"))
    assert "Finish 4 more games to have a place" in card(home("Nuevo"))
    assert "No finished games yet" in home("Nuevo")


def test_the_last_games_are_score_cards_the_latest_first(year, home):
    cards = re.findall(r'<a class="score-card".*?</a>', home("Eva"), re.S)
    assert len(cards) == 4
    assert words(cards[0]).startswith("Ana / Zoe 200 Luis / Eva 190")
    assert ["Pollona" in each for each in cards] == [False, True, False, False]


def test_a_phone_remembers_its_name_until_it_is_told_to_forget(client, year, home):
    me, front = f"/clubs/{year.pk}/me/", f"/clubs/{year.pk}/#everyone"
    assert client.get(me).url == front
    home("Eva")
    assert client.get(me).url == f"/clubs/{year.pk}/players/{id_of('Eva')}/home/"
    client.get(f"/clubs/{year.pk}/not-me/")
    assert client.get(me).url == front


def test_a_name_that_is_gone_or_of_another_club_leads_to_the_front_page(client, year, owner):
    stranger = add_player(club=Club.objects.create(name="Otra"), user=owner, name="Ajeno")
    for who in (stranger.pk, "deleted", "<b>"):
        client.cookies["me"] = who
        assert client.get(f"/clubs/{year.pk}/me/").url.endswith("#everyone")
    for path in (f"me/{stranger.pk}/", f"players/{stranger.pk}/home/"):
        assert client.get(f"/clubs/{year.pk}/{path}").status_code == 404


def test_a_merge_is_followed_and_so_is_its_undoing(client, year, owner, home):
    gone, kept = id_of("Eva"), add_player(club=year, user=owner, name="Eva Díaz").pk
    me = f"/clubs/{year.pk}/me/"
    home("Eva")
    merge_players(club=year, user=owner, player_id=gone, into_id=kept)
    assert card(client.get(me, follow=True).text).startswith("Eva Díaz Otoño Not me 2nd")
    assert client.get(f"/clubs/{year.pk}/players/{gone}/home/").url.endswith(f"/{kept}/home/")
    assert f'data-who="{kept} {gone}"' in client.get(f"/clubs/{year.pk}/season/").text
    undo_change(club=year, user=owner, change_id=year.changes.get(action="players-merged").pk)
    assert client.get(me).url.endswith(f"/{gone}/home/")


def test_the_names_to_pick_are_only_those_that_are_public_anyway(client, year, owner, home):
    zoe = id_of("Zoe")
    add_player(club=year, user=owner, name="Socio")
    home("Zoe")
    anonymize_player(club=year, user=owner, player_id=zoe)
    page = client.get(f"/clubs/{year.pk}/names/").text
    assert words(page.split('id="names">')[1].split("</ul>")[0]) == "Ana Eva Luis"
    assert "Zoe" not in client.get(f"/clubs/{year.pk}/me/", follow=True).text


def test_the_pages_are_one_copy_for_everyone(client, year):
    for path in ("", "names/", "season/", f"players/{id_of('Ana')}/home/"):
        assert client.get(f"/clubs/{year.pk}/{path}").source.is_shared


def test_a_hand_leaves_a_players_page_as_it_is(client, year):
    game, url = sit(year), f"/clubs/{year.pk}/players/{id_of('Ana')}/home/"
    game = played(game, won(1, 10))
    before = client.get(url).source
    played(game, won(1, 20))
    assert before.stamp_of(Club.objects.get(pk=year.pk)) == before.stamp


def test_the_banner_gives_the_table_in_a_tournament(client, year, event, home):
    cup = event(4, "round-robin")
    assert banners(home("P4a")) == []
    match = next(each for each in cup.draw()["matches"] if 4 in cup.sides(each))
    words_for_them = f"Copa In play · you are at table {match['table']}"
    assert banners(home("P4a")) == [(words_for_them, f"/t/{cup.id}/players/{id_of('P4a')}/")]
    assert banners(home("Ana")) == [("Copa In play", f"/t/{cup.id}/")]
    assert banners(client.get(f"/clubs/{year.pk}/").text) == banners(home("Ana"))
    cup.beat(*cup.sides(match))
    assert banners(home("P4a"))[0][0] == "Copa In play · no table for you just now"


def test_the_banner_promises_no_table_to_a_pair_that_is_out(year, event, home):
    cup = event(4, "knockout")
    cup.draw()
    cup.beat(1, 4)
    assert banners(home("P4a"))[0][0] == "Copa You have no more matches here"
    assert banners(home("P1a"))[0][0] == "Copa In play · no table for you just now"


def test_the_banner_gives_the_table_or_the_turn_at_a_night(club, owner, home):
    night = nights.start_night(
        club=club, user=owner, rules=PRESETS["cuban"], method="lot", tables=1
    )
    names = ["Ana", "Luis", "Eva", "Zoe", "Raúl"]
    nights.arrive(night=night, names=names)
    assert "in the queue" in banners(home("Ana"))[0][0]
    nights.seat_tables(night=night, method="lot")
    assert sorted(banners(home(name))[0][0] for name in names) == [
        *["Club night In play · you are at table 1"] * 4,
        "Club night In play · you are number 1 in the queue",
    ]
    nights.close_night(night=night, user=owner, drop_games=True)
    assert banners(home("Ana")) == []


def test_a_reported_game_is_not_said_to_be_in_play(client, club, event):
    game = Game.objects.get(pk=event(2, "knockout").draw()["matches"][0]["games"][0])
    game = played(game, won(1, 50))
    assert "In play" in client.get(f"/clubs/{club.pk}/games/").text
    game.table_link = MatchGame.objects.get(game=game).match.link
    played(game, won(1, 160))
    page = client.get(f"/clubs/{club.pk}/games/").text
    assert ("To be confirmed" in page, "In play" in page) == (True, False)


def test_the_queries_do_not_grow_with_the_club(year, home):
    def queries_after(*games):
        play(year, 0, *games)
        with CaptureQueriesContext(connection) as queries:
            home("Ana")
        return len(queries)

    many = [(f"Ana Ben{n} Cid{n} Dan{n}", n) for n in range(12)]
    assert queries_after(("Ana Luis Eva Zoe", 1)) == queries_after(*many)


def test_a_season_says_who_went_up_or_down_on_its_last_day(client, year):
    assert rows(client.get(f"/clubs/{year.pk}/season/").text) == [
        "1 Ana 3 +310",
        "2 ▲up 1 Eva 1 +90",
        "3 ▼down 2 Luis 1 −110",
        "4 ▼down 1 Zoe 1 −290",
    ]


def test_a_nights_table_shows_a_phone_the_figure_that_orders_it(client, club, owner):
    night = nights.start_night(
        club=club, user=owner, rules=PRESETS["cuban"], method="lot", tables=2
    )
    nights.arrive(night=night, names=["Ana", "Luis", "Eva", "Zoe", "Raúl", "Inés", "Pepe", "Olga"])
    nights.seat_tables(night=night, method="lot")
    for game, total in zip(night.games.all(), (50, 180), strict=True):
        set_totals(game=game, totals=[200, total], edit=ANYONE)
    shown = [row.split()[-2:] for row in rows(client.get(night.get_absolute_url()).text)]
    assert shown[::2] == [["1", "+150"], ["1", "+20"], ["0", "−20"], ["0", "−150"]]


def test_head_to_head_is_shown_where_it_orders_a_season(client, club):
    season = season_of(club, 5, criteria=["wins", "head_to_head"])
    play(club, 1, ("Ana Luis Eva Zoe", 0), ("Eva Olga Pepe Raúl", 0), ("Luis Olga Pepe Raúl", 0))
    shown = rows(client.get(season.get_absolute_url()).text)
    assert shown[2:4] == ["3 Ana 1 1", "4 Eva 1 0"]


def test_a_list_can_be_asked_for_the_page_that_has_a_player(client, year, monkeypatch):
    monkeypatch.setattr(lists, "PER_PAGE", 2)
    url = f"/clubs/{year.pk}/season/"
    page = client.get(url, {"players-find": id_of("Zoe")}).text
    assert [row.split()[-3] for row in rows(page)] == ["Luis", "Zoe"]
    assert 'data-address="?players-page=2#' in page
    assert rows(client.get(url, {"players-find": "nobody"}).text)[0].startswith("1 Ana")
    assert "data-find" not in client.get(url, {"players-page": "1"}).text


def test_a_private_clubs_pages_open_only_for_members(desk, year):
    client = Client()
    Club.objects.update(is_public=False)
    for path in ("me/", "names/", "season/", f"players/{id_of('Ana')}/home/"):
        url = f"/clubs/{year.pk}/{path}"
        assert (client.get(url).status_code, desk.get(url, follow=True).status_code) == (404, 200)


def test_the_banner_does_not_send_a_player_to_a_round_that_has_not_begun(club, event, home):
    cup = event(4, "round-robin")
    cup.draw()
    cup.draw()
    cup.beat(*next(pair for pair in cup.pairs(1) if 1 in pair))
    table = next(each["table"] for each in cup.round(2)["matches"] if 1 in cup.sides(each))
    assert banners(home("P1a"))[0][0] == f"Copa In round 2 you are at table {table}"
