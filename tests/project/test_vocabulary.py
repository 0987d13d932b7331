"""A club's own words, on all of its pages and paper."""

import gettext
import itertools
import re
from html import unescape

import pytest
from babel.messages.pofile import read_po

from scoring.engine.presets import PRESETS
from scoring.models import Player
from scoring.services.clubs import create_club
from scoring.services.house_rules import save_house_rules, set_default_rules
from scoring.wording.vocabulary import OTHER_WORD, Vocabulary, reworded
from tests.lifelike import ids_in, whole_club
from tests.project.url_table import fill, pages
from tests.tournaments.event import Event
from tournaments.management.messages import APPS, catalog_path
from tournaments.project import program

SPANISH = {"Accept-Language": "es"}
USUAL = {word: word for word in OTHER_WORD}
EVERY_WORD = Vocabulary(OTHER_WORD)
# Where "juego" is play itself, and "puntos" those of a table or a ranking.
OTHER_SENSES = re.compile(
    r"(en|de|del) juego|punto (y coma|de partida)|dos puntos|puntos,? (por|rival|ganados)"
    r"|puntos (más|y plantillas|de (un torneo|sus jug))|punto por cada"
    r"|puntos, puntos|data o mano, juego o partida",
    re.I,
)


def sentences():
    for app in APPS:
        with catalog_path(program.ROOT, app).open("rb") as file:
            for message in read_po(file):
                if message.id:
                    yield from message.string if message.pluralizable else [message.string]


def text_of(response):
    """What is read on the page, and what its scripts are given to say."""
    html = re.sub(r'class="[^"]*"', "", response.getvalue().decode())
    text = " ".join(re.findall(r">([^<]+)<", html) + re.findall(r'="([^"]* [^"]*)"', html))
    return re.sub(r'"[a-z][\w-]*"', "", unescape(text))  # without the keys of JSON


def example_for(client, club):
    page = client.get(f"/clubs/{club.pk}/words/", headers=SPANISH)
    return re.search("<q>(.*)</q>", page.text)[1]


def test_any_choice_of_words_reads_with_the_right_gender(client, club, owner):
    client.force_login(owner)
    for data, puntos, juego, tranque, pollona in itertools.product(*OTHER_WORD.items()):
        words = dict(zip(OTHER_WORD, (data, puntos, juego, tranque, pollona), strict=True))
        client.post(f"/clubs/{club.pk}/words/", words)

        game = {"juego": "el juego", "partida": "la partida"}[juego]
        assert example_for(client, club) == (
            f"La última {data} fue un {tranque} de 35 {puntos}, y {game} terminó en {pollona}."
        )


def test_the_words_follow_the_usual_rules_until_the_club_chooses(client, club, owner):
    client.force_login(owner)
    assert "data fue un tranque de 35 puntos" in example_for(client, club)

    own = save_house_rules(club=club, user=owner, name="Yecla", rules=PRESETS["spanish"])
    set_default_rules(club=club, user=owner, choice=own.pk)
    assert "mano fue un cierre de 35 tantos" in example_for(client, club)

    client.post(f"/clubs/{club.pk}/words/", USUAL | {"data": "mano"})
    set_default_rules(club=club, user=owner, choice="venezuelan")
    assert "mano fue un tranque de 35 puntos, y el juego" in example_for(client, club)


def test_a_word_that_is_not_offered_is_refused(client, club, owner):
    client.force_login(owner)

    answer = client.post(f"/clubs/{club.pk}/words/", USUAL | {"data": "mano", "juego": "chico"})

    assert answer.status_code == 422
    assert "La última data" in example_for(client, club)


@pytest.mark.slow
def test_no_page_of_a_club_keeps_a_usual_word_or_shows_a_mark(client, owner):
    club = whole_club(owner)
    ids = ids_in(club)
    client.force_login(owner)
    client.post(f"/clubs/{club.pk}/words/", OTHER_WORD)
    of_a_club = r"/(clubs|t|games|matches|entrants|nights|seasons|players|leagues|circuits|c|r|s)/<"
    paths = [fill(path, ids) for _name, path in pages() if re.match(of_a_club, path)]
    papers = client.get(f"/t/{ids['tournament_id']}/desk/print/").text
    paths += re.findall(r'href="([^"]*/print/[^"]+)"', papers)
    read = {}
    for path in set(paths) - {f"/clubs/{club.pk}/words/"}:
        answer = client.get(path, headers=SPANISH)
        if answer.status_code == 200 and answer["Content-Type"].startswith("text/html"):
            read[path] = OTHER_SENSES.sub("", text_of(answer))

    left = r".{,20}(?:\b(?:datas?|puntos?|juegos?|tranques?|pollonas?)\b|\[[\w :]+\|).{,20}"
    found = {(path, words) for path, text in read.items() for words in re.findall(left, text, re.I)}
    assert not found, "\n".join(map(str, found))
    assert sum("partida" in text for text in read.values()) > 20


def test_two_clubs_with_the_same_results_each_keep_their_words(client, api, club, owner):
    other = create_club(user=owner, name="Yecla")
    client.force_login(owner)
    client.post(f"/clubs/{other.pk}/words/", OTHER_WORD)
    client.logout()
    read = []
    for each in (club, other, club):
        cup = Event(api, each, 2, "round-robin")
        cup.draw()
        cup.beat(1, 2, 200, 0)
        player = Player.objects.get(club=each, name="P1a")
        page = client.get(f"/t/{cup.id}/players/{player.pk}/", headers=SPANISH)
        read.append(set(re.findall("pollona|zapato", text_of(page).lower())))
        assert page["Content-Language"] == "es"

    assert read == [{"pollona"}, {"zapato"}, {"pollona"}]


def test_english_and_the_pages_of_no_club_are_left_alone(client, club, owner):
    client.force_login(owner)
    client.post(f"/clubs/{club.pk}/words/", OTHER_WORD, headers=SPANISH)

    assert "partida" not in text_of(client.get("/", headers=SPANISH))
    assert "the game ended" in client.get(f"/clubs/{club.pk}/words/").text


def test_what_stands_beside_a_word_agrees_with_it():
    before = "el|los|un|unos|del|al|este|estos|ese|esos|otros?|nuevos?|primer|ningún|últimos?"
    after = r"\w+[ai]dos?|nuevos?|abiertos?"
    disagrees = re.compile(
        rf"\b({before}) partidas?\b|\bpartidas? (ya |está |están )?({after})\b"
        r"|\b(la|las|una|unas|otra) zapatos?\b|\bzapatos? \w+[ai]das?\b",
        re.I,
    )
    said = [reworded(text, EVERY_WORD) for text in sentences()]

    assert [text for text in said if disagrees.search(text)] == []
    assert sum("partida" in text for text in said) > 100


def test_the_compiled_catalogs_have_the_usual_words():
    compiled = set()
    for app in APPS:
        with catalog_path(program.ROOT, app).with_suffix(".mo").open("rb") as file:
            compiled |= set(gettext.GNUTranslations(file)._catalog.values())

    assert {reworded(text, Vocabulary()) for text in sentences()} <= compiled
