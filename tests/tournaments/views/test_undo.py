"""What destroys in a club is undone from its message, and later from the history."""

import io

import pytest
from django.test import Client

from scoring.engine.presets import PRESETS
from scoring.models import Club, Game, Player, Role
from scoring.services.games import play_again
from scoring.services.house_rules import save_house_rules, set_default_rules
from scoring.services.results import undoable
from scoring.services.teams import add_team
from tests.factories import MembershipFactory, PlayerFactory
from tests.lifelike import lifelike_club
from tests.tables import played, reread, sit, won
from tests.undoing import exported, facts, offered, undo, undo_buttons
from tournaments.exports.archive import read_club
from tournaments.services.club import nights
from tournaments.services.club.deleting import delete_club

CUBAN = PRESETS["cuban"]


def harms(club, owner):
    """For each thing: the role that it needs, its address and its form."""
    night, rules, url = club.nights.get(), club.house_rules.get(), f"/clubs/{club.pk}"
    nights.arrive(night=night, names=["Tardío"])
    set_default_rules(club=club, user=owner, choice=rules.pk)
    late, pepe = (club.players.get(name=name) for name in ("Tardío", "<b>Pepe</b>"))
    game, kept = night.games.get(), PlayerFactory(club=club)
    member = MembershipFactory(club=club, role=Role.ORGANIZER).user
    return {
        "game": (Role.SECRETARY, f"/games/{game.pk}/delete/", {"revision": game.revision}),
        "player": (Role.SECRETARY, f"{url}/players/{late.pk}/edit/", {"delete": ""}),
        "team": (Role.SECRETARY, f"{url}/teams/{club.teams.get().pk}/edit/", {"delete": ""}),
        "rules": (Role.ORGANIZER, f"{url}/rules/{rules.pk}/delete/", {}),
        "season": (Role.ORGANIZER, f"/seasons/{club.seasons.get().pk}/edit/", {"delete": ""}),
        "merge": (Role.ORGANIZER, f"{url}/players/{pepe.pk}/identity/", {"into": kept.pk}),
        "member": (Role.OWNER, f"{url}/members/{member.pk}/", {"remove": ""}),
    }


def state(club):
    return facts(club), set(club.memberships.values_list("user", "role"))


def test_each_harm_is_undone_once_by_its_role_and_all_is_as_it_was(desk, owner):
    club, lesser = lifelike_club(owner), Client()
    membership = MembershipFactory(club=club)
    lesser.force_login(membership.user)
    for name, (needs, url, form) in harms(club, owner).items():
        membership.role = needs - 10
        membership.save()
        before = state(club)

        [button] = undo_buttons(desk.post(url, form, follow=True))

        assert state(club) != before, name
        assert offered(desk, club) == [button], name
        assert offered(lesser, club) == [], name
        assert lesser.post(button).status_code == 403, name
        lines = club.changes.count()
        assert "message good" in undo(desk, button), name
        assert "undone already" in undo(desk, button), name
        assert (state(club), club.changes.count()) == (before, lines + 1), name
    page = desk.get(f"/clubs/{club.pk}/history/").text
    assert page.count(">Undone<") == 7
    assert "-restored" not in page


def test_undo_survives_an_export_into_another_install(desk, owner):
    club = lifelike_club(owner)
    forms = harms(club, owner)
    before = facts(club)
    for _needs, url, form in forms.values():
        desk.post(url, form)
    file = io.BytesIO(exported(club))
    delete_club(club=club, name=club.name)
    # Other rows take the old numbers, and the account's number is now someone else's.
    lifelike_club(owner)
    type(owner).objects.update(date_joined="2001-01-01T00:00Z")

    club = read_club(file, owner=owner)

    buttons = offered(desk, club)
    assert "That account does not exist" in desk.get(f"/clubs/{club.pk}/history/").text
    assert ["message good" in undo(desk, each) for each in buttons] == [True] * 6
    assert facts(club) == before
    assert club.memberships.count() == 1


def delete(desk, game):
    page = desk.post(f"/games/{game.pk}/delete/", {"revision": game.revision}, follow=True)
    return undo_buttons(page)[0]


def test_a_game_comes_back_with_its_history_and_its_place_at_the_table(desk, club):
    first = played(sit(club), won(1, 100), won(1, 100))
    second = played(play_again(game=first), won(2, 100), won(2, 100))
    third, history = play_again(game=second), set(second.changes.all())

    assert "The game is back." in undo(desk, delete(desk, second))

    assert (reread(second).follows, reread(third).follows) == (first, second)
    assert history < set(second.changes.all())
    assert undoable(reread(second)) is None


def test_an_open_game_waits_for_the_one_that_took_its_table(desk, club):
    first = played(sit(club), won(1, 100), won(1, 100))
    button = delete(desk, second := play_again(game=first))
    other = play_again(game=first)

    assert "Another game is under way" in undo(desk, button)

    played(other, won(1, 100), won(1, 100))
    undo(desk, button)
    assert (reread(second).follows, reread(other).follows) == (None, first)


def test_a_game_of_the_night_does_not_seat_its_players_twice(desk, club):
    night = nights.start_night(club=club, user=None, rules=CUBAN, method="lot", tables=None)
    nights.arrive(night=night, names=list("ABCD"))
    nights.seat_tables(night=night, method="lot")
    button = delete(desk, night.games.get())
    nights.seat_tables(night=night, method="lot")

    assert "is playing at another table" in undo(desk, button)
    assert Game.objects.count() == 1


def test_a_game_waits_for_its_deleted_player(desk, club):
    game = delete(desk, sit(club))
    desk.post(f"/clubs/{club.pk}/players/{club.players.first().pk}/edit/", {"delete": ""})

    assert "has since been deleted" in undo(desk, game)
    [player] = offered(desk, club)
    undo(desk, player)
    assert "The game is back." in undo(desk, game)


def test_a_game_that_was_imported_again_is_not_doubled(desk, club):
    button = delete(desk, sit(club, origin="first", origin_row="row"))
    sit(club, origin="second", origin_row="row")

    assert "imported again" in undo(desk, button)


def test_a_game_with_no_club_is_deleted_for_good_after_a_question(client, db):
    url = client.post("/games/quick/").url + "delete/"

    assert "deleted for good" in client.get(url).text
    assert not undo_buttons(client.post(url, {"revision": 0}, follow=True))
    assert not Game.objects.exists()


def test_what_has_been_made_again_is_not_brought_back(desk, club, owner, secretary):
    def make():
        return (
            Player.objects.create(club=club, name="Zoé", key="zoe"),
            add_team(club=club, user=owner, first="A", second="B", create_players=True),
            save_house_rules(club=club, user=owner, name="Casa", rules=CUBAN),
        )

    (player, team, rules), url = make(), f"/clubs/{club.pk}"
    for path in (f"players/{player.pk}/edit", f"teams/{team.pk}/edit", f"rules/{rules.pk}/delete"):
        desk.post(f"{url}/{path}/", {"delete": ""})
    desk.post(f"{url}/members/{secretary.pk}/", {"remove": ""})
    buttons = offered(desk, club)
    make()
    MembershipFactory(club=club, user=secretary, role=Role.VIEWER)
    before = state(club)

    causes = ["already a member", "“Casa” is in use", "already a team", "“Zoé” is in use"]
    for button, cause in zip(buttons, causes, strict=True):
        assert cause in desk.get(f"{url}/history/").text
        assert cause in undo(desk, button)
    assert (state(club), offered(desk, club)) == (before, [])


def test_rules_that_come_back_leave_a_later_choice_alone(desk, club, owner):
    rules = save_house_rules(club=club, user=owner, name="Casa", rules=CUBAN)
    set_default_rules(club=club, user=owner, choice=rules.pk)
    desk.post(f"/clubs/{club.pk}/rules/{rules.pk}/delete/")
    set_default_rules(club=club, user=owner, choice="cuban")

    undo(desk, *offered(desk, club))

    assert (Club.objects.get().default_rules, club.house_rules.get()) == ("cuban", rules)


def test_an_owner_lets_back_one_who_left(desk, club, secretary):
    (hers := Client()).force_login(secretary)

    page = hers.post(f"/clubs/{club.pk}/leave/", follow=True)

    assert ("You have left" in page.text, undo_buttons(page)) == (True, [])
    undo(desk, *offered(desk, club))
    assert club.memberships.get(user=secretary).role == Role.SECRETARY


@pytest.mark.parametrize("action", ["player-added", "season-deleted"])
def test_a_line_that_kept_no_way_back_is_not_undone(desk, club, action):
    line = club.changes.create(action=action, values={"name": "Liga"})

    assert offered(desk, club) == []
    assert "cannot be undone" in undo(desk, f"/clubs/{club.pk}/history/{line.pk}/undo/")


def test_a_line_is_not_reached_through_another_club(desk, client, club, outsider):
    delete(desk, sit(club))
    client.force_login(outsider)
    own = outsider.memberships.get().club_id

    assert client.post(f"/clubs/{own}/history/{club.changes.first().pk}/undo/").status_code == 404
