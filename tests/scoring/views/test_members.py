"""One Save for all the roles on the members' page."""

import pytest

from scoring.models import Role
from tests.factories import MembershipFactory


@pytest.fixture
def save(client, club, owner, secretary):
    """Sends the page as it was when the test began, with these roles chosen."""
    client.force_login(owner)
    on_screen = {owner: Role.OWNER, secretary: Role.SECRETARY}

    def save(chosen):
        form = {f"initial-role_{user.pk}": role for user, role in on_screen.items()}
        form |= {f"role_{user.pk}": role for user, role in (on_screen | chosen).items()}
        return client.post(f"/clubs/{club.pk}/members/", form | {"roles": ""}, follow=True)

    return save


def roles_in(club):
    return list(club.memberships.order_by("pk").values_list("role", flat=True))


def test_one_save_hands_the_club_over(save, club, owner, secretary):
    page = save({owner: Role.VIEWER, secretary: Role.OWNER}).text

    assert roles_in(club) == [Role.VIEWER, Role.OWNER]
    assert f"New role for {secretary}: Owner." in page
    assert f"New role for {owner}: Viewer." in page


@pytest.mark.parametrize(("own_role", "status"), [(Role.VIEWER, 409), ("boss", 422)])
def test_a_refusal_saves_none_and_keeps_what_was_chosen(
    save, club, owner, secretary, own_role, status
):
    newcomer = MembershipFactory(club=club, role=Role.ORGANIZER)

    page = save({owner: own_role, secretary: Role.VIEWER})

    assert (page.status_code, roles_in(club)[:2]) == (status, [Role.OWNER, Role.SECRETARY])
    shown = {each.user: int(field.value()) for each, field in page.context["roles"].rows[1:]}
    assert shown == {secretary: Role.VIEWER, newcomer.user: Role.ORGANIZER}


def test_an_old_page_saves_only_what_was_changed_on_it(save, club, secretary):
    secretary.memberships.update(role=Role.ORGANIZER)

    page = save({}).text

    assert roles_in(club) == [Role.OWNER, Role.ORGANIZER]
    assert ("No role was changed" in page, "message good" in page) == (True, False)
    assert not club.changes.exists()


def test_a_role_for_one_who_has_left_is_refused(save, secretary):
    secretary.memberships.all().delete()

    assert "has just left" in save({secretary: Role.OWNER}).text


def test_the_only_owner_is_not_offered_to_leave(client, club, owner):
    client.force_login(owner)
    url = f"/clubs/{club.pk}/members/"

    page = client.get(url).text
    assert [words for words in ("/leave/", "Remove", "Save the roles") if words in page] == []

    MembershipFactory(club=club)
    assert "/leave/" in client.get(url).text
