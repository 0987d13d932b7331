from django.core.management import call_command

from scoring.models import Club, Game


def test_the_demo_has_a_champion_and_a_round_in_play_and_is_added_once(db, client):
    call_command("demo")
    games = Game.objects.count()
    call_command("demo")
    assert Game.objects.count() == games
    league, cup, _open = (club := Club.objects.get()).tournaments.filter(league=None)
    assert cup.champion.name in client.get(cup.get_absolute_url()).text
    assert league.matches.filter(finished=False).count() == 3
    assert "1 match in hand" in client.get(club.leagues.get().get_absolute_url()).text
    assert "(dropped)" in client.get(club.circuits.get().get_absolute_url()).text
