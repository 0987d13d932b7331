"""A league's calendar, squads and divisions, from its pages."""

import datetime

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from icalendar import Calendar

from scoring.errors import Conflict
from scoring.names import loose
from tests.factories import MembershipFactory
from tests.tournaments.event import ok, refused
from tests.tournaments.league.season import FIRST_DAY, Season, line_up, squad, winners
from tests.tournaments.views.organizer import Organizer
from tournaments.models import Round
from tournaments.queries.league.squads import Squads
from tournaments.services.club.merging import merge_players
from tournaments.services.league.seasons import start_next_season


def weeks(league):
    return [(each.date - FIRST_DAY).days // 7 for each in league.now.divisions[0].rounds]


def test_days_off_are_skipped_and_can_change_after_play_has_begun(season):
    league = season(drawn=False)
    league.draw(days_off=["2025-09-11"])
    assert weeks(league) == [0, 2, 3, 4, 5, 6]
    league.total(*(team.name for team in league.now.fixtures[2].teams), 6, 6)
    league.she.at(f"{league.desk}nights/").presses("Next")
    assert 'value="2025-09-11" id="id_days_off_1" checked' in league.she.page.text
    league.draw(days_off=["2025-10-02"])
    assert weeks(league) == [0, 2, 3, 5, 6, 7]


def test_other_days_show_their_nights_before_anything_is_made(season):
    league = season(drawn=False)
    league.she.at(f"{league.desk}nights/").presses("Next", first_day=FIRST_DAY)
    assert "Sep 8, 2025" not in league.she.presses("Make the calendar", weekday=0).words
    assert ("Mon 8 Sep 2025" in league.she.words, Round.objects.count()) == (True, 0)


def test_a_division_of_one_stops_the_whole_calendar(season):
    league = season("twelve", "AB", "C", drawn=False)
    assert "Second division needs two teams" in league.draw().words
    assert not Round.objects.exists()


def test_teams_of_one_venue_take_turns_across_divisions_and_a_move_may_clash(season):
    league = season("twelve", "A @ Bar Sol\nB @ Casino\nC @ casino\nD", "E @ BAR SOL\nF\nG\nH")
    assert league.now.clashes == []
    meet = {league.fixture(*teams).date for teams in ("AB", "BA")}
    night = next(day for rival in "FGH" if (day := league.fixture("E", rival).date) not in meet)
    assert "has two matches on" in league.move("A", "B", date=night).words
    # At that night's venue of E, and for both teams, which play others then.
    names = {loose(each.name) for each in league.now.clashes}
    assert names == {"a", "b", "bar sol"}
    assert "one venue or team (3)" in league.to_do()
    league.move("A", "B", date="2025-12-04")
    assert league.now.clashes == []


def test_a_teams_feed_follows_changes(season, club):
    league = season("twelve", "A @ Bar; Sol, 2\nB")
    club.time_zone = "Atlantic/Canary"
    club.save()

    def entries():
        feed = Client().get(f"/leagues/{league.league.pk}/teams/{league.team('A').pk}/fixtures.ics")
        assert feed["Content-Type"].startswith("text/calendar")
        return {str(each["uid"]): each for each in Calendar.from_ical(feed.content).walk("VEVENT")}

    before, uid = entries(), f"{league.fixture('A', 'B').match.pk}@doblenueve"
    assert (before[uid]["summary"], before[uid]["location"]) == ("A – B", "Bar; Sol, 2")
    assert before[uid].start.hour == 19
    league.move("A", "B", postponed="on")
    assert entries().keys() == before.keys() - {uid}
    league.move("A", "B", date="2025-12-04")
    assert entries()[uid].start == datetime.datetime(2025, 12, 4, 20, tzinfo=datetime.UTC)
    assert entries()[uid]["sequence"] > before[uid]["sequence"]


def test_a_player_is_eligible_for_the_team_that_they_had_on_the_day(season):
    league = season("twelve", "AB", players=2)
    first, second = ([team.name for team in each.teams] for each in league.now.fixtures)
    league.sign("B", "A1", "2025-09-11", transfer=True)
    for teams in (first, second):
        ours = line_up(teams.index("A") + 1, ["A1", "A2"])
        theirs = line_up(teams.index("B") + 1, ["", "", "A1", "B1"])
        league.card_page(*teams).presses("Save the card", **winners(6, 6), **ours, **theirs)
    doubts = [
        (d.fixture.round.number, d.team.name, d.unregistered) for d in Squads(league.now).doubts
    ]
    assert doubts == [(1, "B", ["A1"]), (2, "A", ["A1"])]
    assert "last changed team on" in league.sign("A", "A1", "2025-09-10", transfer=True).words
    league.she.at(f"{league.desk}teams/{league.team('B').pk}/").presses("Undo")
    assert [doubt.team.name for doubt in Squads(league.now).doubts] == ["B", "B"]


def test_the_limits_of_a_squad_hold_however_it_is_changed(season, api):
    league = season("registered", "AB", "CD", players=12)
    players = f"entrants/{league.team('A').pk}/players"
    assert (
        "to 12 players"
        in refused(api.put(players, {"players": list("abcdefghijklm")}), 422)["message"]
    )
    assert "registered for “C”" in refused(api.put(players, {"players": ["C1"]}), 422)["message"]
    ok(api.put(players, {"players": ["A1", "Zoe"]}))
    assert len(Squads(league.now).on(league.team("A"), FIRST_DAY)) == 12
    league.she.at(f"{league.desk}settings/").presses("Save", squad_most=10)
    assert "would have 12" in league.she.words


def test_a_merge_takes_a_players_signings_along(season, club, owner):
    league = season("twelve", "AB", players=2)
    league.sign("A", "Zoe", "2025-09-10")
    kept = club.players.create(name="Zoila", key="zoila")
    merge_players(club=club, user=owner, player_id=club.players.get(name="Zoe").pk, into_id=kept.pk)
    assert [each.player for each in Squads(league.now).signings] == [kept]


def test_a_team_or_a_player_cannot_be_in_two_divisions(season, club):
    for second, said in (
        ("a @ Bar\nD", "“a” is already entered"),
        ("C: A1 @ Bar\nD", "already plays for “A”"),
    ):
        with pytest.raises(AssertionError, match=said):
            season("twelve", "AB", second, players=1)
    assert (club.leagues.count(), club.players.count()) == (0, 0)


def test_teams_change_division_only_before_the_calendar(season):
    league = season("twelve", "ABC", "DE", players=1)
    page = f"{league.desk}teams/{league.team('C').pk}/"
    assert 'name="division"' not in league.she.at(page).page.text
    league.she.at(f"{league.desk}nights/").presses("Take the calendar back")
    league.she.at(page).presses("Save", division=league.team("D").tournament_id)
    league.draw()
    assert {row[0] for row in league.table(1)} == {*"CDE"}
    assert [*Squads(league.now).now(league.team("C")).values()] == ["C1"]


def test_the_tables_have_their_lines_and_a_tie_on_one_is_for_the_secretary(season):
    league = season("twelve", "ABC", "DEF", "GHI", promoted=1)
    league.total("A", "B", 12, 0)
    page = league.public().page.text
    assert page.count('class="line"') == 4
    words = league.she.at(f"{league.desk}next/").words
    assert "3. B Goes down First" in words
    assert words.count("Level: you decide") == 6


def test_a_club_with_no_league_sees_none_of_it(client, club, owner):
    client.force_login(owner)
    for path in (club.get_absolute_url(), f"/clubs/{club.pk}/manage/"):
        page = client.get(path).text.lower()
        assert "league" not in page
        assert "circuit" not in page


def queries_of(league, client):
    """Each page is asked for after a write, so none comes from memory."""
    a_team, [match] = league.team("T0"), (f.match for f in league.now.fixtures if f.finished)
    sent, sides = next((each.match, each.teams) for each in league.now.fixtures if each.report)
    public = [
        "",
        "calendar/",
        "players/",
        "players/?table=pairs",
        "rules/",
        "teams/",
        f"matches/{match.pk}/",
    ]
    public.append(f"players/{next(iter(Squads(league.now).now(a_team)))}/")
    public += [f"teams/{a_team.pk}/{page}" for page in ("", "print/", "fixtures.ics")]
    desk = [
        "",
        "calendar/",
        "nights/",
        "teams/",
        f"teams/{a_team.pk}/",
        "captains/",
        "settings/",
        "cup/",
        "next/",
    ]
    paths = [
        f"/leagues/{league.league.pk}/{page}" for page in (*public, *(f"desk/{p}" for p in desk))
    ]
    paths += [f"/matches/{each.pk}/{page}/" for each in (match, sent) for page in ("card", "move")]
    paths += [league.link("T0"), *(f"{league.link(team.name)}{sent.pk}/" for team in sides)]
    club = league.league.club
    paths += [club.get_absolute_url(), f"/clubs/{club.pk}/manage/"]
    counts = []
    for path in paths:
        with CaptureQueriesContext(connection) as queries:
            assert client.get(path).status_code == 200, path
        counts.append(len(queries))
    return dict(zip(paths, counts, strict=True))


@pytest.mark.slow
def test_three_divisions_of_16_over_ten_seasons_cost_no_more_queries_than_one_of_four(
    client, owner, club
):
    client.force_login(owner)

    def counts(club, divisions, size, seasons):
        teams = [[f"T{at * size + n}" for n in range(size)] for at in range(divisions)]
        league = Season(
            client, club, "per-game", *teams, players=2, season="1", legs=1, drawn=False
        )
        for number in range(2, seasons + 1):
            league.draw()
            stay = {pk: team.tournament.division - 1 for pk, team in league.now.teams.items()}
            league.league = start_next_season(
                league.league, owner, season=str(number), divisions=stay
            )
        league.draw()
        first, second = (
            [t.name for t in each.teams] for each in league.now.fixtures_of(league.team("T0"))[:2]
        )
        league.by_captains(*first, **winners(5, 4), **line_up(1, squad(first[0], 2)))
        league.captain(second[0], *second, "games").presses("Send the card", **winners(5, 4))
        return queries_of(league, client)

    small = counts(club, 1, 4, 1)
    large = counts(MembershipFactory(user=owner).club, 3, 16, 10)
    assert {
        path: (a, b) for (path, a), b in zip(small.items(), large.values(), strict=True) if b > a
    } == {}


def test_a_match_brought_forward_does_not_fix_the_nights_before_its_round(season):
    league = season()
    last = [team.name for team in league.now.fixtures[-1].teams]
    league.move(*last, date="2025-09-01")
    league.total(*last, 6, 6)
    league.draw(days_off=["2025-09-11"])
    assert weeks(league) == [0, 2, 3, 4, 5, 6]


def test_a_late_team_gets_its_matches_after_the_rest(season, api):
    league = season("twelve", "AB")
    ok(api.post(f"tournaments/{league.team('A').tournament_id}/entrants", [{"name": "C"}]))
    assert "Then make the calendar" in league.to_do()
    league.draw()
    assert (len(league.now.fixtures_of(league.team("C"))), weeks(league)) == (4, [0, 1, 2, 3, 4, 5])


def test_a_cup_is_of_the_leagues_own_teams(season, api, club):
    league = season("twelve", "ABC", players=2, drawn=False)
    league.she.at(f"{league.desk}cup/").presses(
        "Add the cup", teams=[league.team(n).pk for n in "AB"]
    )
    cup = league.now.cups[0].tournament
    refused(api.post(f"tournaments/{cup.pk}/entrants", [{"name": "Z"}]), 422)
    [entry] = ok(api.post(f"tournaments/{cup.pk}/entrants", [{"name": "c"}]))
    page = f"{league.desk}teams/{league.team('C').pk}/"
    assert "Take it out of that first" in league.she.at(page).presses("Remove the team").words
    ok(api.delete(f"entrants/{entry['id']}"))
    settings = f"/t/{league.team('A').tournament_id}/desk/settings/"
    assert "Delete that first" in league.she.at(settings).presses("Delete").words

    league.she.at(league.desk).presses("Draw round 1", date="2025-12-04")
    home, away = (team.name for team in league.now.fixtures[0].teams)
    league.total(home, away, 7, 5, cup=True)
    body = {"name": "Year", "place_points": [10], "tournaments": [{"id": cup.pk}]}
    rows = ok(
        api.get(f"circuits/{ok(api.post(f'clubs/{club.pk}/circuits', body))['id']}/standings")
    )
    assert [row["name"] for row in rows if row["points"]] == [f"{home}1", f"{home}2"]


def test_players_of_two_divisions_are_not_merged(season, club, owner):
    season("twelve", "AB", "CD", players=1, drawn=False)
    ids = dict(club.players.values_list("name", "pk"))
    with pytest.raises(Conflict, match="two people"):
        merge_players(club=club, user=owner, player_id=ids["A1"], into_id=ids["C1"])


def test_players_typed_after_the_venue_are_not_taken_for_its_name(client, club, owner):
    client.force_login(owner)
    she = Organizer(client, club).at(f"/clubs/{club.pk}/leagues/new/twelve/")
    she.presses("Create the league", name="Liga", teams_1="A @ Bar\nB @ Sol: Ana, Eva")
    assert "Line 2: put the players before the @" in she.words


def test_a_first_squad_typed_late_counts_from_the_first_match(season, club):
    league = season("twelve", "A @ Sol\nB @ Luna")
    page = league.she.at(f"{league.desk}teams/{league.team('A').pk}/").page
    assert f'value="{FIRST_DAY}"' in page.text
    league.sign("A", "Ana", "")
    league.sign("A", "Zoe", "")
    squads, team = Squads(league.now), league.team("A")
    assert squads.on_lists(team, FIRST_DAY) == ["Ana"]
    assert squads.on_lists(team, club.day_of()) == ["Ana", "Zoe"]


def test_a_line_of_several_names_signs_each_but_a_surname_may_come_first(season):
    league = season("twelve", "A @ Sol\nB @ Luna")
    league.sign("A", "Pérez, Ana\nRaúl Paz, Inés Rey y Tito Luna", "")
    names = Squads(league.now).now(league.team("A")).values()
    assert [*names] == ["Inés Rey", "Pérez, Ana", "Raúl Paz", "Tito Luna"]


def test_a_feed_is_offered_where_a_calendar_can_reach_it(season, settings):
    league = season("twelve", "AB")
    path = f"teams/{league.team('A').pk}/"
    assert "cannot follow its changes" in league.public(path).words
    settings.PUBLIC_URL = "https://liga.example"
    page = league.public(path)
    assert f"webcal://liga.example/leagues/{league.league.pk}/{path}fixtures.ics" in page.page.text
    assert "cannot follow its changes" not in page.words
