"""Between them, these send every form. A new form gets a line in the story that it belongs to."""

import io
import re
from datetime import timedelta

from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import override_settings

from scoring.models import Club, Game, Role
from scoring.services import accounts, passwords
from tests.answers import secret_on
from tests.conftest import Api
from tests.factories import PASSWORD, ClubFactory, MembershipFactory, UserFactory
from tests.pictures import a_pdf, a_picture
from tests.tables import played, won
from tests.tournaments.event import Event, ok
from tests.tournaments.handover.installs import Installs
from tests.tournaments.league.season import line_up, winners
from tournaments.exports import archive
from tournaments.models import Captain, Entrant, Hall
from tournaments.queries.league.snapshot import LeagueSnapshot

STORIES = []
NEW = {"new_password1": "otra-clave-99", "new_password2": "otra-clave-99"}
SEATS = {"seat_1": "Ana", "seat_2": "Eva", "seat_3": "Luis", "seat_4": "Zoe"}
PAIRS = "Ana, Luis\nEva, Zoe\nGil, Noa\nIvo, Paz"


def story(tell):
    STORIES.append(tell)
    return tell


def a_club(visitor):
    """The club, its owner at the browser, and the API as that owner."""
    owner = MembershipFactory(club=(club := ClubFactory()))
    return club, visitor(owner.user), Api(owner.user)


def an_event(visitor, *described, **options):
    club, me, api = a_club(visitor)
    cup = Event(api, club, *described, **options)
    return cup, me, f"/t/{cup.id}/desk/"


def account_named(name):
    return {"username": name, "password": PASSWORD, "again": PASSWORD}


@story
def an_install(visitor):
    me = visitor().at(f"/setup/{accounts.issue_setup_secret()}/")
    me.tap("Create", account_named("first"))
    me.at("/install/").tap("Save", {"quick_games": "on", "open_signup": []})
    me.tap("Save", {"open_signup": "on"})
    me.at("/install/").tap("Let phones in")
    me.at("/install/password/").tap("Make the link", {"username": "first"}, shows_once=True)
    archive.write_club(club := ClubFactory(), file := io.BytesIO())
    club.delete()
    me.at("/install/import/").tap("Import", {"file": SimpleUploadedFile("a.json", file.getvalue())})
    me.at("/install/backups/").tap("Save")
    backup = me.client.get("/install/backups/download/").getvalue()
    me.tap("Restore", {"file": SimpleUploadedFile("a.sqlite3", backup), "sure": "on"})


@story
def an_account(visitor):
    me = visitor().at("/signup/").tap("Create", account_named("nena"))
    me.at("/account/email/").tap("Save", {"email": "nena@example.org", "password": PASSWORD})
    me.at("/account/tokens/").tap("Make a token", {"label": "Web"}, shows_once=True)
    me.tap("Revoke")
    me.at("/account/").tap("Change the password", {"old_password": PASSWORD, **NEW})
    me.tap("Log out")
    me.at("/login/").tap("Log in", {"username": "nena", "password": NEW["new_password1"]})
    me = visitor().at("/password/").tap("Make the link", {"username": "nena"})
    me.at(passwords.reset_path(UserFactory())).tap("Save", NEW)


@story
def a_club_and_its_members(visitor):
    me = visitor(UserFactory()).at("/clubs/new/").tap("Create the club", {"name": "La Peña"})
    home = f"/clubs/{Club.objects.get(name='La Peña').pk}/"
    me.at(f"{home}settings/").tap("Save", {"name": "El Patio"})
    me.at(f"{home}face/").tap("Save", {"colour": "#b3261e", "logo": a_picture()})
    me.at(f"{home}words/").tap("Save", {"data": "mano"})
    me.at(f"{home}members/").tap("Add the member", {"username": (other := UserFactory()).username})
    me.tap("Save the roles", {f"role_{other.pk}": Role.VIEWER})
    me.tap("Remove").tap("Undo")
    visitor(other).at(f"{home}manage/").tap("Leave")
    me.at(f"{home}invite/").tap("Make the link", shows_once=True).tap("Withdraw")
    me.tap("Make the link", shows_once=True)
    me.at(secret_on(me.page)).tap("Use up the link")
    me.at(f"{home}invite/").tap("Make the link", shows_once=True)
    visitor().at(secret_on(me.page)).tap("Join", account_named("guest"))
    me.at(f"{home}delete/").tap("Delete the club", {"name": "El Patio"})


@story
def players_teams_and_rules(visitor):
    club, me, _api = a_club(visitor)
    home = f"/clubs/{club.pk}/"
    me.at(f"{home}players/").tap("Add the player", {"name": "Ana"})
    me.ask("Add them all", {"text": "Luis\nEva\nZoe\nGil"}).tap("agreed")
    of = {player.name: f"{home}players/{player.pk}/" for player in club.players.all()}
    me.at(of["Gil"] + "edit/").tap("Save", {"nickname": "Gilo"})
    me.at(of["Gil"] + "edit/").tap("delete")
    me.at(f"{home}history/").tap("Undo")
    me.at(of["Zoe"] + "identity/").tap("Merge", {"into": club.players.get(name="Eva").pk})
    me.at(of["Eva"] + "anonymize/").tap("anonymize")
    me.at(f"{home}teams/").tap("Save the team", {"first": "Ana", "second": "Luis"})
    team = f"{home}teams/{club.teams.get().pk}/edit/"
    me.at(team).tap("Save", {"name": "Tigres"}).at(team).tap("delete")
    me.at(f"{home}rules/new/cuban/").tap("Save the rules", {"name": "Casa", "target": "150"})
    me.tap("Make these the usual")
    rules = f"{home}rules/{club.house_rules.get().pk}/"
    me.at(f"{rules}edit/").tap("Save the rules", {"target": "100"})
    me.at(f"{rules}delete/").tap("Delete these rules")
    me.at(f"{home}seasons/new/").tap("Save")
    season = f"/seasons/{club.seasons.get().pk}/edit/"
    me.at(season).tap("Save", {"name": "Liga"}).at(season).tap("delete")


@story
def a_clubs_game(visitor):
    club, me, _api = a_club(visitor)
    home = f"/clubs/{club.pk}/"
    me.at(f"{home}rules/new/cuban/").tap("Save the rules", {"name": "Casa"})
    chosen = {"rules": (rules := club.house_rules.get().pk)}
    me.at(f"{home}games/new/").ask("Start", SEATS | chosen).tap("confirmed")
    pad = me.tap("seat").path
    played(Game.objects.get(club=club), won(1, 30), won(2, 40), won(1, 50))
    me.at(f"{pad}hands/1/").tap("Save", {"points": "35"})
    me.at(f"{pad}hands/3/").tap("Delete the hand").tap("Undo")
    me.at(f"{pad}hands/3/delete/").tap("Delete the hand")
    me.at(f"{pad}players/").tap("Save", {"seat_1": "Eva", "seat_2": "Ana"})
    me.at(f"{pad}day/").tap("Save", {"date": club.day_of() - timedelta(1)})
    me.at(f"{pad}clock/").tap("Stop the game")
    me.at(f"{pad}clear/").tap("Clear the sheet")
    me.at(f"{pad}totals/").tap("Save the result", {"total_1": "200", "total_2": "90"})
    me.at(f"{home}rules/{rules}/edit/").tap("Save the rules", {"target": "150"})
    me.at(pad).tap("Another").tap("Use")
    me.at(f"{me.path}delete/").tap("Delete the game").tap("Undo")


@story
def a_quick_game(visitor):
    club, me, _api = a_club(visitor)
    pad = me.at("/").tap("Score").path
    me.at(f"{pad}rules/").tap("Use these rules", {"target": "150"})
    me.at(f"{pad}names/").tap("Save", {"name_1": "Los Viejos"})
    me.at(f"{pad}claim/{club.pk}/").ask("Keep", SEATS).tap("confirmed")


@story
def a_night(visitor):
    club, me, _api = a_club(visitor)
    me.at(f"/clubs/{club.pk}/nights/new/").tap("Start")
    me.ask("They are here", {"pasted": "Ana\nLuis\nEva\nZoe\nGil"}).tap("agreed")
    me.tap("seat").tap("leave_now").tap("close").tap("reopen")
    me.tap("Save", {"tables": "3"})
    me.at(f"/nights/{club.nights.get().pk}/delete/").tap("Delete the night")


@story
def a_file(visitor):
    club, me, _api = a_club(visitor)
    text = b"Date,Pair A,Pair B,Result\n2025-01-13,Ana/Luis,Eva/Zoe,200-0"
    me.at(f"/clubs/{club.pk}/files/")
    me.tap("See the preview", {"file": SimpleUploadedFile("a.csv", text)})
    me.tap("import").tap("Undo this import")


@story
def before_an_event(visitor):
    club, me, _api = a_club(visitor)
    me.at(f"/clubs/{club.pk}/tournaments/new/").tap("Create the tournament", {"name": "Copa"})
    desk = f"/t/{club.tournaments.get().pk}/desk/"
    me.at(f"{desk}entrants/").ask("Enter them", {"pasted": PAIRS}).tap("agreed")
    me.tap("up").tap("rating").tap("✕")
    me.at(f"{desk}entrants/import/")
    me.tap("See the preview", {"pasted": "Player 1,Player 2\nLeo,Mar"}).tap("import")
    me.at(f"{desk}settings/").tap("Save", {"name": "Gran Copa"})
    me.at(f"{desk}prizes/").tap("Save", {"prize-0-thing": "Ron"})
    me.at(f"{desk}sponsors/").tap("Add the sponsor", {"name": "Ron", "logo": a_picture()})
    me.tap("remove")
    me.at(f"{desk}regulations/").tap("Add the PDF", {"pdf": a_pdf()}).tap("Remove it")
    me.at(f"{desk}hall/").tap("Save", {"wifi_name": "Sala"})
    Hall.objects.update(printed=["http://10.9.9.9:8000"])
    me.at(f"{desk}hall/").tap("I have printed")
    me.at(f"{desk}check-in/").tap("here").tap("here").tap("close")
    me.at(f"{desk}template/").tap("Save the template", {"name": "Sábados"})
    ours = f"/clubs/{club.pk}/tournaments/new/{club.event_templates.get().pk}/"
    me.at(ours).tap("Create the tournament", {"name": "Otra"}).at(ours).tap("Delete it for good")
    me.at(f"{desk}copy/").tap("Create the tournament")
    me.at(f"{desk}settings/").tap("Delete")


@story
def registering(visitor):
    cup, me, desk = an_event(visitor, 0, "swiss")
    rules = {"takes_registrations": "on", "needs_approval": "on", "cap": "2", "fee": "10"}
    me.at(f"{desk}announcement/").tap("Save", rules)
    for first, second in ("Ana", "Luis"), ("Eva", "Zoe"), ("Gil", ""), ("Noa", ""), ("Ivo", "Paz"):
        phone = visitor().at(f"/t/{cup.id}/register/")
        phone.tap("Register", {"first": first, "second": second, "contact": "555"})
    phone.tap("Save", {"contact": "556"}).tap("cancel").at(phone.path).tap("Undo")
    me.at(f"{desk}registrations/").tap("approve").tap("approve").tap("paid").tap("Make them a pair")
    me.tap("approve").tap("decline")
    me.at(f"{desk}history/")
    me.at(re.search(rf"{desk}history/\d+/undo/", me.page.text)[0]).tap("Undo")
    last = Club.objects.get(pk=cup.club).tournaments.get().registrations.get(first="Ivo")
    me.at(f"{desk}registrations/{last.pk}/").tap("past_cap")
    me.at(f"{desk}registrations/erase/").tap("erase")


@story
def a_swiss(visitor):
    cup, me, desk = an_event(visitor, 6, {"format": "swiss", "rounds": 3})
    me.at(f"{desk}draw/").tap("Publish")
    me.at(f"{desk}rounds/1/take-back/").tap("Take this round back")
    me.at(f"{desk}by-hand/").tap("Publish")
    (first, _), (second, _), _third = cup.pairs()
    me.at(f"{desk}rounds/1/swap/").tap("Swap", {"first": cup.ids[first], "second": cup.ids[second]})
    me.tap("Start", {"minutes": "50"}).tap("+5 min").tap("Pause").tap("Resume").tap("Stop")
    ok(cup.enter(2, "?missed=loss"))
    me.at(f"{desk}rounds/1/add-table/").tap("Seat")
    me.at(f"{desk}hall/").tap("Revoke")
    match = cup.round()["matches"][0]
    game, page = match["games"][0], f"/matches/{match['id']}/"
    me.at(page).tap("Save the result", {f"{game}-first": "200", f"{game}-second": "90"})
    me.at(page).tap("Save the result", {f"{game}-second": "95", f"{game}-reason": "Misread"})
    me.at(f"{desk}history/")
    me.at(re.search(rf"{desk}history/\d+/restore/", me.page.text)[0])
    me.tap("Restore", {"reason": "It was right"})
    box = f"{game}-{match['sides'][0][0]}-player_0"
    me.at(f"{page}players/").ask("Save", {box: "Otro", "reason": "Misread"}).tap("agreed")
    me.at(f"/entrants/{cup.ids[1]}/").tap("Save", {"name": "Tigres"})
    me.at(fouls := f"/entrants/{cup.ids[1]}/fouls/")
    me.tap("Record it", {"points": "10", "reason": "Signals"})
    me.at(re.search(rf'href="({fouls}\d+/)"', me.page.text)[1]).tap("Lift it")
    me.at(f"/entrants/{cup.ids[1]}/")
    me.ask("Save for the rest", {"names": "P1a\nP1c"}).tap("agreed").tap("Sit out")
    me.tap("Take them out").tap("Bring")
    me.at(f"{desk}length/").tap("Save", {"rounds": "4"})
    cup.play_round()
    me.at(f"{desk}length/").tap("Close").at(f"{desk}length/").tap("reopen")


@story
def a_league_with_a_tie(visitor):
    cup, me, desk = an_event(visitor, 3, {"format": "round-robin", "advance": 2}, "knockout")
    for _round in range(3):
        cup.draw()
    me.at(f"{desk}dates/").tap("Save", {"round_1": "2026-11-03"})
    for first, second in ((1, 2), (2, 3), (3, 1)):
        cup.beat(first, second)
    me.at(desk).tap("Draw lots now")
    me.at(f"{desk}tie/again/").tap("Open the tie again", {"reason": "Wrong"})
    me.tap("Record as a lot")


@story
def a_tie_that_comes_up_late(visitor):
    cup, me, desk = an_event(visitor, 3, {"format": "round-robin", "advance": 2}, "round-robin")
    cup.finish()
    cup.beat(3, 1, reason="Misread")
    me.at(desk).ask("Draw lots now").tap("Settle the tie", {"void_later": "on"})


@story
def scoring_at_the_table(visitor):
    cup, me, desk = an_event(visitor, 2, "knockout", entrants="squads")
    match = cup.draw()["matches"][0]
    me.at(f"/matches/{match['id']}/lineups/")
    me.tap("Save", {f"{cup.ids[1]}-player_{at}": f"P1{c}" for at, c in enumerate("dcba")})
    for link in ok(cup.api.get(f"{cup.url}/rounds/1/links")):
        phone = visitor().at(link["path"])
        totals = {"total_1": "200", "total_2": "90"}
        phone.at(f"{phone.path}totals/").tap("Save the result", totals)
    phone.tap("Send the photo", {"photo": a_picture()})
    phone.tap("dispute", {"objection": "It was 95"})
    me.at(desk).tap("Accept")


@story
def a_league(visitor):
    club, me, _api = a_club(visitor)
    teams = {"name": "Liga", "teams_1": "A: Ana, Luis\nB: Eva, Zoe\nC"}
    start = f"/clubs/{club.pk}/leagues/new/twelve/"
    me.at(start).ask("Create the league", teams).tap("agreed")
    me.at(f"{me.path}settings/").tap("Delete the league")
    desk = me.at(start).ask("Create the league", teams).tap("agreed").path
    me.at(f"{desk}settings/").tap("Save", {"promoted": "1"})
    me.at(f"{desk}teams/").ask("Add them", {"entrants": "D"}).tap("agreed")
    of = {
        team.name: f"{desk}teams/{team.pk}/"
        for team in Entrant.objects.filter(tournament__club=club)
    }
    me.at(of["D"]).tap("Remove the team").at(of["C"]).tap("Remove the team")
    me.at(of["A"]).tap("Save", {"venue": "Bar"})
    days = {"first_day": "2025-09-04"}
    me.at(f"{desk}nights/").ask("Next", days).tap("Make the calendar")
    me.at(f"{desk}nights/").tap("Take the calendar back")
    me.at(f"{desk}nights/").ask("Next", days).tap("Make the calendar")
    me.at(of["A"]).ask("Register them", {"players": "Gil"}).tap("agreed").tap("Undo").tap("Release")
    me.at(f"{desk}captains/").tap("Make the links").tap("Revoke").tap("Make its link")
    first, second = LeagueSnapshot(club.leagues.get()).fixtures
    me.at(f"/matches/{first.match.pk}/move/").tap("Save", {"date": "2025-09-05"})

    def captain(fixture, side):
        link = Captain.objects.get(entrant=fixture.teams[side - 1]).link
        return visitor().at(f"/c/{link}/{fixture.match.pk}/")

    card = winners(7, 5) | line_up(1, ["Ivo", "Paz"])
    home = captain(first, 1).tap("lineups", card).tap("Send the card", card)
    home.tap("Send the photo", {"photo": a_picture()})
    home.ask("Send the photo", {"photo": a_pdf()}).tap("Send the photo", {"photo": a_picture()})
    captain(first, 2).tap("dispute", {"objection": "6–6"}).tap("confirm")
    at_the_desk = f"/matches/{first.match.pk}/card/"
    me.at(at_the_desk).tap("allow").at(at_the_desk).tap("Send the photo", {"photo": a_picture()})
    captain(second, 1).tap("Send the card", card)
    me.at(at_the_desk := f"/matches/{second.match.pk}/card/").tap("Discard it")
    me.at(f"{at_the_desk}?way=total").tap("Save the card", {"total_1": "6", "total_2": "6"})
    me.at(f"{desk}cup/").tap("Add the cup")
    me.ask("Draw round 1").tap("Draw the round", {"date": "2025-10-02"})
    me.at(f"{desk}cup/").tap("Add the cup").tap("Draw round 1", {"date": "2025-10-02"})
    me.at(f"{desk}next/").tap("Start the new season")


@story
def a_circuit(visitor):
    cup, me, _desk = an_event(visitor, 2, "knockout")
    typed = {"name": "Copas", "place_points": "10, 6", f"in_{cup.id}": "on"}
    edit = me.at(f"/clubs/{cup.club}/circuits/new/").tap("Save", typed).path + "edit/"
    me.at(edit).tap("Save", {"best": "3"}).at(edit).tap("delete").tap("Undo")


@story
def to_a_laptop_and_back(visitor):
    cup, me, desk = an_event(visitor, 4, "round-robin")
    page, installs = f"{desk}laptop/", Installs()
    with override_settings(PUBLIC_URL="https://domino.example"):
        me.at(page).tap("Make the link", shows_once=True).tap("Withdraw the link")
    me.tap("Take it as a file").tap("Take the event back")
    file = me.at(page).tap("Take it as a file").client.get(f"{page}event.json").getvalue()
    with installs.on("laptop"):
        there = visitor(owner := UserFactory(is_superuser=True))
        there.at("/").tap("Bring the event", {"file": SimpleUploadedFile("a.json", file)})
        ok(Api(owner).post(f"{cup.url}/entrants", [{"players": ["Ana", "Luis"]}]))
        there.at(page).tap("Give it back as a file")
        file = there.client.get(f"{page}results.json").getvalue()
    me.at(page).tap("Bring it back", {"file": SimpleUploadedFile("a.json", file)}).tap("Save")
