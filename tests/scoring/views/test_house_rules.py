import pytest
from django.urls import reverse

from scoring.engine.presets import PRESETS
from scoring.engine.rules import Bonus, Foul
from scoring.errors import BadInput
from scoring.forms.rules import RulesForm
from scoring.services.house_rules import (
    rules_choices,
    rules_for,
    save_house_rules,
    set_default_rules,
)
from tests.factories import ClubFactory
from tests.scoring.engine.table import rules


@pytest.fixture(autouse=True)
def _logged_in(client, owner):
    client.force_login(owner)
    client.defaults["HTTP_ACCEPT_LANGUAGE"] = "en"


@pytest.fixture
def saved(club, owner):
    return save_house_rules(club=club, user=owner, name="Los jueves", rules=PRESETS["dominican"])


def as_shown(table, name="La casa"):
    """What a browser sends when nothing in the form is touched."""
    form = RulesForm(None, table, name)
    fields = [field for each in (form, *form.bonus_rows, *form.foul_rows) for field in each]
    return {field.html_name: field.value() for field in fields if field.value()}


def row(prefix, name, kind, amount):
    return {f"{prefix}-name": name, f"{prefix}-kind": kind, f"{prefix}-amount": amount}


def create(client, club, changes, preset="cuban"):
    url = reverse("house-rules-new", args=[club.pk, preset])
    return client.post(url, as_shown(PRESETS[preset]) | changes)


@pytest.mark.parametrize("preset", PRESETS)
def test_untouched_form_saves_the_preset(client, club, preset):
    assert create(client, club, {}, preset).status_code == 302
    assert rules_for(club, club.house_rules.get().pk) == PRESETS[preset]


def test_organizer_adapts_the_cuban_game(client, club):
    changes = {"target": 150, "table": "3", "tie": "closer", "premiums": "50; 25"}
    changes |= row("bonus-0", "CAPICUA", "multiplier", 2) | row("foul-1", "<b>Seña", "take", 30)
    create(client, club, changes)
    assert rules_for(club, club.house_rules.get().pk) == rules(
        target=150,
        players=3,
        partners=False,
        tie="closer",
        premiums=(50, 25),
        bonuses=(Bonus("capicua", multiplier=2),),
        fouls=(Foul("<b>Seña", 30, "take"),),
    )
    page = client.get(reverse("house-rules", args=[club.pk])).text
    assert "&lt;b&gt;Seña: a foul that takes 30" in page


def test_editing_removes_a_bonus_and_renames(client, club, saved):
    sent = as_shown(PRESETS["dominican"], "Los viernes") | {"bonus-1-remove": "on"}
    client.post(reverse("house-rules-edit", args=[club.pk, saved.pk]), sent)
    assert rules_choices(club)[0] == (saved.pk, "Los viernes")
    assert [bonus.name for bonus in rules_for(club, saved.pk).bonuses] == ["capicua", "salida"]


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"name": "LOS JUÉVES"}, "already has rules called"),
        ({"target": "2OO"}, "Write a whole number"),
        ({"set": 6}, "enough for 7 each"),
        ({"premiums": "1,000"}, "Write whole numbers"),
        ({"premiums": "1 " * 13}, "at most 12"),
        (row("bonus-0", "", "points", 25), "This field is required"),
        (row("bonus-0", "Capicúa", "multiplier", 25), "Multiply by 2 to 4"),
        (row("foul-0", "Seña", "give", 5) | row("foul-1", "sena", "give", 9), "already in the"),
    ],
)
def test_mistake_is_explained_and_the_rest_stays_on_screen(client, club, saved, changes, message):
    response = create(client, club, changes | {"tiles": 9})
    assert response.status_code == 422
    assert message in response.text
    assert 'name="tiles" value="9"' in response.text
    assert club.house_rules.count() == 1


def test_deleting_the_usual_rules_falls_back_on_their_preset(client, club, saved):
    client.post(reverse("house-rules-default", args=[club.pk]), {"choice": saved.pk})
    url = reverse("house-rules-delete", args=[club.pk, saved.pk])
    assert "New games will start with “Dominican”" in client.get(url).text
    client.post(url)
    club.refresh_from_db()
    assert (club.default_rules, club.house_rules.count()) == ("dominican", 0)


def test_another_clubs_rules_cannot_be_chosen(owner, saved):
    for choice in (saved.pk, "\0", "\ud800", ""):
        with pytest.raises(BadInput, match="do not exist"):
            set_default_rules(club=ClubFactory(), user=owner, choice=choice)


def test_secretary_reads_the_rules_but_only_organizers_change_them(
    client, club, saved, secretary, outsider
):
    urls = [
        reverse("house-rules-default", args=[club.pk]),
        reverse("house-rules-new", args=[club.pk, "cuban"]),
        reverse("house-rules-edit", args=[club.pk, saved.pk]),
        reverse("house-rules-delete", args=[club.pk, saved.pk]),
    ]
    for user in (outsider, secretary):
        client.force_login(user)
        assert [client.post(url).status_code for url in urls] == [403] * 4
    page = client.get(reverse("house-rules", args=[club.pk])).text
    assert "Los jueves" in page
    assert "Change the rules" not in page


def test_rules_are_not_reached_through_another_club(client, saved, outsider):
    client.force_login(outsider)
    theirs = outsider.memberships.get().club_id
    for name in ("house-rules-new", "house-rules-edit", "house-rules-delete"):
        assert client.post(reverse(name, args=[theirs, saved.pk])).status_code == 404
