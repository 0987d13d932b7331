"""How a tournament takes part in its games."""

from collections import defaultdict

from django.urls import reverse

from scoring.models import Club, Game, User
from scoring.models.ids import new_stamp
from scoring.services.hosting import Held, Occasion, Phone
from scoring.services.sheet import Sheet, from_snapshot
from tournaments import addresses
from tournaments.engine.bracket import Part
from tournaments.models import Appearance, Entrant, Match, MatchGame, Member, Tournament
from tournaments.services import matches, nights, reports
from tournaments.services.action import Action, check_open
from tournaments.services.entering import joined_names
from tournaments.services.flow import follow_through
from tournaments.services.games import side_names
from tournaments.services.league import date_games
from tournaments.services.seating import seat_round
from tournaments.wording import game_label


class TournamentHost:
    def before_change(self, game: Game) -> None:
        [closed] = (
            Tournament.objects.filter(pk=game.host).order_by().values_list("closed", flat=True)
        )
        check_open(Tournament(pk=game.host, closed=closed))

    def result_changed(self, game: Game, user: User | None, void_later: bool) -> None:
        match = _link_of(game).match
        action = Action(match.tournament, user, void_later=void_later)
        was_finished, match.conceded = match.finished, False
        matches.follow_games(action, match)
        if match.round.date:
            date_games(match.tournament.club, match.round, Game.objects.filter(pk=game.pk))
        reopened = match if was_finished and not match.finished else None
        seat_round(action.tournament, match.round, reopened)
        decides = was_finished or (match.finished and _may_decide_more(match))
        reseated = decides and follow_through(action)
        action.conclude(only_matches=not reseated)

    def before_another(self, game: Game) -> None:
        nights.check_still_free(game)

    def club_changed(self, club: Club) -> None:
        players = defaultdict(list)
        members = Member.objects.filter(tournament__club=club, entrant__own_name=False)
        for entrant, name, player in members.values_list(
            "entrant", "entrant__name", "player__name"
        ):
            players[entrant, name].append(player)
        for (entrant, name), names in players.items():
            if name != joined_names(names):
                Entrant.objects.filter(pk=entrant).update(name=joined_names(names))
        club.tournaments.update(stamp=new_stamp())

    def players_due(self, club: Club) -> set[str]:
        places = Appearance.objects.filter(round__tournament__club=club, lineup__isnull=False)
        return {pk for lineup in places.values_list("lineup", flat=True) for pk in lineup or ()}

    def phone_base(self) -> str:
        return next(iter(addresses.phone_bases()), "")

    def occasion(self, game: Game) -> Occasion:
        link = _link_of(game)
        match, round = link.match, link.match.round
        following = match.games.filter(board=link.board, number=link.number + 1).first()
        if not following and link.board == 1 < round.boards:
            following = match.games.filter(board=round.boards + 1).first()
        desk = f"{reverse('desk', args=[match.tournament_id])}?round={round.number}"
        held = None
        if not game.finished and (report := reports.standing_report(game)):
            report.match = match
            held = Held(from_snapshot(report.sheet), "tournaments/parts/report.html", report)
        if following:
            following.game.table_link = game.table_link
        return Occasion(
            title=match.tournament.name,
            detail=game_label(round, match.table, match.key, link.board, link.number),
            url=reverse("round", args=[match.tournament_id, round.number]),
            manage_url=reverse("me", args=[match.tournament_id]) if game.table_link else desk,
            side_names=tuple(side_names(match)),
            next_game_url=following.game.get_absolute_url() if following else None,
            held=held,
        )

    def admits(self, game: Game) -> bool:
        return reports.admits(game)

    def hold(self, game: Game, sheet: Sheet, phone: Phone, reason: str, key: str) -> None:
        match = _link_of(game).match
        reports.hold(game=game, match=match, sheet=sheet, phone=phone, reason=reason, key=key)

    def held(self, game: Game) -> Sheet | None:
        report = reports.standing_report(game)
        return from_snapshot(report.sheet) if report else None


def _link_of(game: Game) -> MatchGame:
    return MatchGame.objects.select_related("match__round", "match__tournament__club").get(
        game=game
    )


def _may_decide_more(match: Match) -> bool:
    """Most results are one of many in their round, and need not read the whole tournament."""
    tournament, round = match.tournament, match.round
    later = tournament.rounds.filter(number__gt=round.number)
    if round.play_off_id or (later if match.key else later.exclude(stage=round.stage_id)).exists():
        return True
    undecided = tournament.matches.filter(finished=False)
    # A correction can revive a fixture, which is then drawn after the one that it feeds.
    if match.key and undecided.exclude(round=round).exists():
        return True
    undecided = undecided.exclude(key=Part.THIRD)
    return not undecided.exclude(key__startswith=Part.CONSOLATION).exists()
