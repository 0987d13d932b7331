"""Starting a tournament from a template, and a club's own templates."""

import io
import json
from dataclasses import replace

import pytest

from scoring.engine.presets import PRESETS
from scoring.errors import BadInput
from scoring.models import Club
from tests.factories import ClubFactory, MembershipFactory
from tests.pictures import a_pdf
from tests.tournaments.views.organizer import Organizer
from tournaments.engine.plan import Plan
from tournaments.exports import archive
from tournaments.models import Announcement, Rulebook, SavedTemplate, Tournament
from tournaments.queries.settings import settings_of
from tournaments.services.club.deleting import delete_club

AFTERNOON, OPEN, ROTATING = (
    "A club's afternoon",
    "An open in Swiss with finals",
    "Rotating partners by effectiveness",
)
TO_40, KNOCKOUT = "A round robin to 40", "A knockout"
CHECK, CREATE = "How long will it take?", "Create the tournament"
SIXTEEN = "\n".join("ABCDEFGHIJKLMNOP")


@pytest.fixture
def she(desk, club):
    return Organizer(desk, club)


def test_a_name_is_enough_for_each_template(she):
    assert list(she.cards) == [AFTERNOON, OPEN, ROTATING, TO_40, KNOCKOUT]
    formats = [
        [plan.format for plan in settings_of(she.picks(name).creates(name)).plans]
        for name in she.cards
    ]
    assert formats == [
        ["swiss"],
        ["swiss", "knockout"],
        ["rotating"],
        ["round-robin"],
        ["knockout"],
    ]


def test_it_says_what_it_will_do_before_anything_is_typed(she):
    words = she.picks(AFTERNOON).words
    for said in ("Rounds: 5.", "Games to 100.", "A round lasts 30 minutes.", "if level, play on"):
        assert said in words
    assert "Place 1: 45 in 100 of the pot." in words
    words = she.picks(OPEN).words
    for said in ("Games to 300.", "play for third place.", "at 40 minutes.", "adjusted Buchholz"):
        assert said in words
    assert "A sanction of 80 or more brings the next card" in she.picks(ROTATING).words


@pytest.mark.parametrize(
    ("usual", "template", "preset", "target"),
    [
        ("cuban", AFTERNOON, "cuban", 100),
        ("dominican", OPEN, "dominican", 200),
        ("jamaican", OPEN, "spanish", 200),
        ("double-six-solo", ROTATING, "venezuelan", 200),
        ("cuban", TO_40, "spanish", 40),
        ("cuban-east", TO_40, "cuban-east", 40),
        ("jamaican", KNOCKOUT, "jamaican", 6),
    ],
)
def test_the_game_is_the_clubs_where_it_suits_the_target(she, usual, template, preset, target):
    Club.objects.update(default_rules=usual)
    assert she.picks(template).creates().game_rules == replace(PRESETS[preset], target=target)


def test_she_can_choose_another_game(she):
    assert (
        "Double-six in pairs, to 150"
        in she.picks(OPEN).presses(CHECK, rules="spanish", target=150).words
    )
    assert she.creates().game_rules == replace(PRESETS["spanish"], target=150)
    assert she.picks(KNOCKOUT).creates("Otra", rules="spanish").rules["target"] == 300


@pytest.mark.parametrize("rules", ["jamaican", "cuban-east"])
@pytest.mark.parametrize("count", ["", 8])
def test_a_target_in_pips_does_not_pass_to_rules_that_count_another_way(she, rules, count):
    she.picks(OPEN).presses(CREATE, name="Copa", rules=rules, count=count)
    assert (she.page.status_code, list(she.page.context["form"].errors)) == (422, ["target"])
    assert f"go to {PRESETS[rules].target}, far from 200" in she.words
    settings = settings_of(she.creates(target=""))
    assert settings.rules == PRESETS[rules]
    assert [plan.target for plan in settings.plans] == [None, None]


def test_nor_does_it_in_the_settings_either_way(she):
    cup = she.picks(OPEN).creates()

    def refused(**typed):
        she.presses("Save", **typed)
        return list(she.page.context["form"].errors) if she.page.status_code == 422 else []

    she.at(f"/t/{cup.pk}/desk/settings/")
    assert refused(rules="jamaican") == ["target"]
    assert refused(target="") == ["finals_target"]
    assert refused(finals_target=7) == []
    she.at(f"/t/{cup.pk}/desk/settings/")
    assert refused(rules="cuban") == ["target"]
    cup.refresh_from_db()
    assert (cup.game_rules, settings_of(cup).plans[1].target) == (PRESETS["jamaican"], 7)


def test_forty_suits_pips_and_tens_alike(she):
    assert she.picks(TO_40).creates(rules="cuban-east").rules["target"] == 40
    Club.objects.update(default_rules="cuban-east")
    assert she.picks(TO_40).creates("Otra", rules="spanish").rules["target"] == 40


def test_the_planner_fits_what_is_open_and_says_how_long_it_takes(she):
    # Six rounds of 45 minutes and five pauses of 5.
    she.picks(ROTATING).presses(CHECK, count=20, hours="5")
    assert "It fits. Rotating partners · 6 rounds · 6 games each · about 4 h 55 min." in she.words
    assert "Rounds: 6." in she.words
    assert not Tournament.objects.exists()
    assert settings_of(she.creates()).plans == (Plan("rotating", rounds=6),)
    assert "was created. Rotating partners · 6 rounds" in she.words


@pytest.mark.parametrize(("way", "rounds"), [(0, 5), (1, 3)])
def test_one_that_does_not_fit_is_made_only_as_she_chooses(she, way, rounds):
    she.picks(AFTERNOON).presses(CREATE, name="Copa", pasted=SIXTEEN, tables=3, hours="5,5")
    assert "It does not fit. It needs about 7 h 50 min. With 4 tables it would fit." in she.words
    assert "Depart from the regulation: Swiss · 3 rounds" in she.words
    assert not Tournament.objects.exists()
    cup = she.creates(way=she.ways[way])
    assert (settings_of(cup).plans[0].rounds, cup.tables, cup.entrants.count()) == (rounds, 3, 16)


def test_a_choice_is_void_once_the_figures_offer_another(she):
    she.picks(AFTERNOON).presses(CHECK, count=16, hours="2")
    she.presses(CREATE, name="Copa", way=she.ways[1], hours="1.25")
    assert "Swiss · 2 rounds" in she.words
    assert not Tournament.objects.exists()


def test_a_field_too_small_is_told_why(she):
    she.picks(AFTERNOON).presses(CREATE, name="Copa", count=4)
    assert "It cannot be played as it is written." in she.words
    assert settings_of(she.creates(way=she.ways[0])).plans == (Plan("swiss", rounds=3),)
    she.picks(ROTATING).presses(CREATE, name="Otra", pasted="Ana\nEva\nLuis")
    assert "at least 4" in she.words
    assert (she.ways, Tournament.objects.count()) == ([], 1)


@pytest.mark.parametrize(
    ("typed", "box"),
    [
        ({"name": ""}, "name"),
        ({"count": 5000}, "count"),
        ({"count": 3, "pasted": SIXTEEN}, "count"),
        ({"hours": "five"}, "hours"),
        ({"rules": "double-six-solo"}, "rules"),
        ({"rules": "kept"}, "rules"),
        ({"pasted": "Ana y Luis\nAna y Eva"}, "pasted"),
    ],
)
def test_a_fault_is_shown_by_its_box_and_nothing_is_saved(she, club, typed, box):
    she.picks(KNOCKOUT).presses(CREATE, **{"name": "Copa", "tables": 77} | typed)
    if "That is right" in she.words:
        she.presses("That is right")
    assert (she.page.status_code, list(she.page.context["form"].errors)) == (422, [box])
    assert 'value="77"' in she.page.text
    assert not Tournament.objects.exists()
    assert not club.players.exists()


@pytest.mark.parametrize("template", [AFTERNOON, OPEN, ROTATING, TO_40, KNOCKOUT])
def test_the_menus_hold_the_whole_template_and_what_was_typed(she, template):
    typed = {"pasted": SIXTEEN, "tables": 9, "hours": "20", "date": "2027-03-06"}
    short = she.picks(template).creates("Corto", **typed)
    she.picks(template).presses("See all the settings", **typed)
    assert "Criterion 6" in she.words
    long = she.creates("Largo")
    assert replace(settings_of(long), name="Corto") == settings_of(short)
    assert (long.entrants.count(), long.prizes.count()) == (16, short.prizes.count())


def test_the_free_planner_behind_a_template_keeps_its_prizes(she):
    she.picks(AFTERNOON).presses("See all the settings", count=4).presses("Propose formats")
    cup = she.presses("Choose").creates()
    assert settings_of(cup).plans == (Plan("round-robin", legs=2),)
    assert (cup.round_minutes, cup.prizes.count()) == (30, 4)


@pytest.mark.parametrize(
    ("typed", "second"),
    [
        ({"format": "swiss"}, "buchholz_adjusted"),
        ({"format": "round-robin"}, "effectiveness"),
        ({"format": "swiss", "criterion_0": "wins", "criterion_1": "buchholz"}, "buchholz"),
    ],
)
def test_a_swiss_from_the_menus_has_adjusted_buchholz_unless_told(she, club, typed, second):
    cup = she.at(f"/clubs/{club.pk}/tournaments/new/").creates(**typed)
    assert cup.system.criteria[:2] == ("wins", second)


def saves(she, tournament, **typed):
    she.at(f"/t/{tournament.pk}/desk/settings/")
    assert f"/t/{tournament.pk}/desk/template/" in she.page.text
    return she.at(f"/t/{tournament.pk}/desk/template/").presses("Save the template", **typed)


@pytest.fixture
def ours(she):
    """A tournament with something of everything, saved as “<b>Sábados</b>”."""
    cup = she.picks(AFTERNOON).creates("Enero", rules="dominican", tables=6)
    desk = f"/t/{cup.pk}/desk/"
    she.at(f"{desk}announcement/").presses("Save", fee="2.50", categories="Damas", contact="555")
    prize = {"prize-4-category": "Damas", "prize-4-place": 1, "prize-4-thing": "Ron"}
    she.at(f"{desk}prizes/").presses("Save", **prize)
    she.at(f"{desk}regulations/").presses("Add the PDF", pdf=a_pdf())
    saves(she, cup, name="<b>Sábados</b>", sentence="Como siempre.")
    return Tournament.objects.get()


def assert_starts_like(she, original):
    assert next(iter(she.cards)) == "<b>Sábados</b>"
    assert "Como siempre." in she.words
    assert "Damas, place 1: Ron." in she.picks("<b>Sábados</b>").words
    cup = she.creates("Febrero", count=12, hours="12")
    assert replace(settings_of(cup), name="Enero") == settings_of(original)
    assert [p.offer for p in cup.prizes.all()] == [p.offer for p in original.prizes.all()]
    told = Announcement.of(cup)
    assert (told.fee, told.categories, told.contact) == (250, ["Damas"], "")
    assert cup.rulebook == Rulebook.objects.get()


def test_a_clubs_own_comes_first_and_starts_the_same_event(she, ours):
    assert_starts_like(she, ours)


def test_it_goes_in_the_clubs_export_and_a_damaged_one_is_refused(she, ours, club, owner):
    export = she.client.get(f"/clubs/{club.pk}/export.json").getvalue()
    delete_club(club=club, name=club.name)
    content = json.loads(export)
    table = content["tables"]["templates"]
    table["rows"][0][table["fields"].index("terms")]["settings"]["system"]["criteria"] = ["luck"]
    with pytest.raises(BadInput, match="damaged"):
        archive.read_club(io.BytesIO(json.dumps(content).encode()), owner=owner)
    archive.read_club(io.BytesIO(export), owner=owner)
    assert_starts_like(she, ours)


def test_it_is_replaced_only_when_she_says_so_and_can_be_left_to_the_planner(she, ours):
    other = she.picks(ROTATING).creates("Marzo", count=8)
    assert "has a template called" in saves(she, other, name="<B>sabados</B>").words
    saves(she, other, replaces=SavedTemplate.objects.get().pk, fitted="on")
    assert "Como siempre." in she.picks("<b>Sábados</b>").words
    cup = she.creates("Abril", count=20, hours="5")
    assert (settings_of(cup).plans, cup.rulebook) == ((Plan("rotating", rounds=6),), None)


def test_deleting_it_leaves_its_tournaments(she, ours, club):
    address = she.cards["<b>Sábados</b>"]
    she.at(address).presses("Delete it for good")
    assert next(iter(she.cards)) == AFTERNOON
    assert she.client.get(address).status_code == 404
    assert Tournament.objects.get().rulebook
    assert "was deleted" in she.at(f"/clubs/{club.pk}/history/").words
    assert "was deleted" in saves(she, ours, replaces=address.split("/")[-2], name="Otra").words


def test_another_club_cannot_start_from_it_or_delete_it(she, ours, owner):
    other, key = (
        MembershipFactory(user=owner, club=ClubFactory()).club,
        SavedTemplate.objects.get().pk,
    )
    assert she.client.get(f"/clubs/{other.pk}/tournaments/new/{key}/").status_code == 404
    assert she.client.post(f"/clubs/{other.pk}/tournaments/new/{key}/delete/").status_code == 404
