"""Which pages a browser may store."""

from scoring.models import Club


def test_a_page_that_depends_on_a_login_is_never_stored(client, club, secretary):
    def caching(address):
        return client.get(address).get("Cache-Control")

    client.force_login(secretary)
    assert caching(f"/clubs/{club.pk}/players/") == "private, no-store"
    assert caching(club.get_absolute_url()) == "private, no-cache"
    Club.objects.update(is_public=False)
    assert caching(club.get_absolute_url()) == "private, no-store"
