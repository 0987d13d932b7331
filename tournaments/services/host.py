"""How a tournament takes part in its games."""

import datetime
from collections import defaultdict

from django.urls import reverse

from scoring.hosting import Held, Occasion
from scoring.models import Club, Game, User
from scoring.models.ids import new_stamp
from scoring.names import joined_names
from scoring.queries.sheet import Sheet, sheet_from_json
from tournaments.install import addresses
from tournaments.models import Appearance, Entrant, MatchGame, Member, Report, Tournament
from tournaments.queries.reports import check_none_waits, standing_report
from tournaments.queries.rulings import rulings_on
from tournaments.queries.sides import side_names
from tournaments.services.club import night_games, nights, visits
from tournaments.services.core.action import Action, check_open_now
from tournaments.services.core.days import day_in
from tournaments.services.core.games import set_aside
from tournaments.services.core.reconcile import reconcile_result
from tournaments.services.core.waiting_list import follow_names
from tournaments.services.play import reports
from tournaments.wording import game_label


class TournamentHost:
    admits = staticmethod(reports.admits)
    hold = staticmethod(reports.hold)
    before_another = staticmethod(nights.check_still_free)
    join_night_under_way = staticmethod(night_games.join_night_under_way)
    join_night_of_its_day = staticmethod(night_games.join_night_of_its_day)
    check_seats = staticmethod(visits.check_seats)
    names_changed = staticmethod(follow_names)
    visits_of = staticmethod(visits.visits_of)
    restore_visits = staticmethod(visits.restore_visits)

    def before_change(self, game: Game, user: User | None) -> None:
        check_open_now(game.host)
        if report := standing_report(game):
            set_aside(report, user)

    def day_of(self, game: Game) -> datetime.date:
        match = _link_of(game).match
        return day_in(match, match.tournament.club.day_of(game.played_at))

    def before_dating(self, game: Game) -> None:
        check_open_now(game.host)
        check_none_waits(game=game)
        Tournament.objects.filter(pk=game.host).update(stamp=new_stamp())

    def result_changed(self, game: Game, user: User | None, void_later: bool) -> None:
        match = _link_of(game).match
        reconcile_result(Action(match.tournament, user, void_later=void_later), match)

    def club_changed(self, club: Club) -> None:
        players = defaultdict(list)
        members = Member.objects.filter(tournament__club=club, entrant__own_name=False)
        rows = members.values_list("entrant", "entrant__name", "player__name")
        for entrant, name, player in rows:
            players[entrant, name].append(player)
        for (entrant, name), names in players.items():
            if name != joined_names(names):
                Entrant.objects.filter(pk=entrant).update(name=joined_names(names))
        club.tournaments.update(stamp=new_stamp())

    def players_due(self, club: Club) -> set[str]:
        places = Appearance.objects.filter(round__tournament__club=club, lineup__isnull=False)
        lineups = list(places.values_list("lineup", flat=True))
        for card in Report.objects.filter(match__tournament__club=club, game=None):
            lineups += card.sheet["lineups"] or ()
        return {pk for lineup in lineups for pk in lineup or ()}

    def phone_bases(self) -> list[str]:
        return addresses.phone_bases()

    def occasion(self, game: Game) -> Occasion:
        link = _link_of(game)
        match, round = link.match, link.match.round
        following = match.games.filter(board=link.board, number=link.number + 1).first()
        if not following and not round.card and link.board == 1 < round.boards:
            following = match.games.filter(board=round.boards + 1).first()
        desk = f"{reverse('desk', args=[match.tournament_id])}?round={round.number}"
        held = None
        if not game.finished and (report := standing_report(game)):
            report.match = match
            held = Held(sheet_from_json(report.sheet), "tournaments/parts/report.html", report)
        if following:
            following.game.table_link = game.table_link
        said, overruled = rulings_on(link)
        return Occasion(
            title=match.tournament.full_name,
            detail=game_label(round, match.table, match.key, link.board, link.number),
            url=reverse("round", args=[match.tournament_id, round.number]),
            manage_url=reverse("me", args=[match.tournament_id]) if game.table_link else desk,
            side_names=tuple(side_names(match, game.pk)),
            next_game_url=following.game.get_absolute_url() if following else None,
            held=held,
            players_url="" if match.tournament.locked else reverse("lineups", args=[match.pk]),
            rulings=said,
            overruled=overruled,
        )

    def held(self, game: Game) -> Sheet | None:
        report = standing_report(game)
        return sheet_from_json(report.sheet) if report else None


def _link_of(game: Game) -> MatchGame:
    links = MatchGame.objects.select_related("match__round", "match__tournament__club")
    return links.get(game=game)
