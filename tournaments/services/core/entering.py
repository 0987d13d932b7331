"""Checking new entrants and saving them."""

from collections.abc import Sequence

from django.db.models import Max
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from scoring.errors import BadInput
from scoring.models import Player
from scoring.names import MAX_NAME, clean_name, clean_text, fold, fold_licence, joined_names
from scoring.services.roster import find_or_create_players
from tournaments.engine.plan import MAX_ENTRANTS
from tournaments.importing.numbers import Numbers, spent_in
from tournaments.importing.pasted import NewEntrant
from tournaments.models import Entrant, Member, Tournament

MAX_SQUAD = 64


def enter(tournament: Tournament, new: Sequence[NewEntrant], same_id: str = "") -> list[Entrant]:
    """All or none. Call it under the lock. `same_id` is for a single one who is put back."""
    names = {fold(name) for name in tournament.entrants.values_list("name", flat=True)}
    check_entrant_count(len(names) + len(new))
    lines = [entry.line or position for position, entry in enumerate(new, 1)]
    cleaned, faults = [], []
    for line, entry in zip(lines, new, strict=True):
        try:
            cleaned.append(_cleaned(tournament, entry))
        except BadInput as problem:
            faults.append((line, problem.message))
    _refuse(faults)
    typed = [name for entry in cleaned for name in entry.players]
    found = iter(find_or_create_players(tournament.club, typed, "entrants"))
    taken = dict(tournament.members.values_list("player", "entrant__name"))
    taken |= dict(tournament.entrants.values_list("stand_in", "name"))
    teams = _teams_of_its_league(tournament)
    if tournament.division:
        names.update(teams)
        taken |= dict(
            Member.objects.filter(entrant__in=teams.values()).values_list("player", "entrant__name")
        )
    last_seed = tournament.entrants.aggregate(last=Max("seed"))["last"] or 0
    numbers = Numbers(tournament)
    fresh = numbers.fresh([entry.number for entry in new])
    entrants, members = [], []
    for seed, (line, entry) in enumerate(zip(lines, cleaned, strict=True), last_seed + 1):
        players = [next(found) for _name in entry.players]
        usual = joined_names(player.name for player in players)
        own_name = bool(entry.name) and not _only_names(entry.name, players)
        name = entry.name if own_name else usual
        number = next(fresh) if entry.number is None else entry.number
        refused = None if entry.number is None else numbers.take(number, name)
        if fault := _clash(name, players, names, taken) or refused:
            faults.append((line, fault))
        entrant = Entrant(
            tournament=tournament, seed=seed, name=name, own_name=own_name, club=entry.club
        )
        entrant.pk, entrant.number, entrant.venue = same_id or entrant.pk, number, entry.venue
        if tournament.league_id and not tournament.division:
            entrant.team = teams.get(fold(name))
            if players or not entrant.team:
                faults.append((line, _("A league's cup takes its teams, each by its name alone.")))
        entrants.append(entrant)
        members += [
            Member(tournament=tournament, entrant=entrant, player=player, position=position)
            for position, player in enumerate(players, 1)
        ]
    _refuse(faults)
    Entrant.objects.bulk_create(entrants)
    Member.objects.bulk_create(members)
    return entrants


def _teams_of_its_league(tournament: Tournament) -> dict[str, Entrant]:
    """By folded name."""
    if not tournament.league_id:
        return {}
    entered = Entrant.objects.filter(tournament__league=tournament.league_id)
    return {fold(team.name): team for team in entered.exclude(tournament__division=None)}


def spend_number(tournament: Tournament, number: int) -> None:
    """Notes one that its entrant no longer has, so that no newcomer is given it."""
    tournament.spent_numbers = sorted({*spent_in(tournament), number})
    tournament.save(update_fields=["spent_numbers"])


def _only_names(name: str, players: list[Player]) -> bool:
    """Whether an entrant's name just says who its players are."""
    usual = [(each.name for each in players), (each.own_name for each in players)]
    licence = len(players) == 1 and players[0].licence_key == fold_licence(name) != ""
    return licence or fold(name) in [fold(joined_names(names)) for names in usual]


def check_entrant_count(count: int) -> None:
    if count > MAX_ENTRANTS:
        message = _("A tournament has at most %(most)d entrants.") % {"most": MAX_ENTRANTS}
        raise BadInput(message, "entrants")


def _cleaned(tournament: Tournament, entry: NewEntrant) -> NewEntrant:
    Kind = Tournament.Kind
    needs_name = tournament.kind == Kind.SQUADS or not entry.players
    name = clean_name(entry.name) if needs_name else clean_text(entry.name, "name", MAX_NAME)
    players = entry.players or ((name,) if tournament.kind == Kind.INDIVIDUALS else ())
    if players:
        check_player_count(tournament, len(players))
    club = clean_text(entry.club, "club", MAX_NAME)
    venue = clean_text(entry.venue, "venue", MAX_NAME)
    return NewEntrant(name, tuple(map(clean_name, players)), club, number=entry.number, venue=venue)


def check_player_count(tournament: Tournament, count: int) -> None:
    if tournament.kind != Tournament.Kind.SQUADS:
        need_players(count, tournament.side_size)
        return
    plans = [stage.plan for stage in tournament.stages.all()]
    boards = [plan.boards or 1 for plan in plans if not plan.games_per_match]
    boards += tournament.rounds.filter(card__isnull=True).values_list("boards", flat=True)
    # A card's players are named match by match.
    least, most = tournament.side_size * max(boards, default=0) or 1, squad_limit(tournament)
    if not least <= count <= most:
        message = _("A squad has from %(least)d to %(most)d players, not %(count)d.")
        raise BadInput(message % {"least": least, "most": most, "count": count}, "players")


def squad_limit(tournament: Tournament) -> int:
    return (tournament.league and tournament.league.squad_most) or MAX_SQUAD


def need_players(count: int, needed: int) -> None:
    if count != needed:
        message = ngettext(
            "%(least)d player is needed, not %(count)d.",
            "%(least)d players are needed, not %(count)d.",
            needed,
        )
        raise BadInput(message % {"least": needed, "count": count}, "players")


def _clash(name: str, players: list[Player], names: set[str], taken: dict[str, str]) -> str | None:
    """Notes the name and the players as taken."""
    if fold(name) in names:
        return _("“%(name)s” is already entered.") % {"name": name}
    names.add(fold(name))
    for player in players:
        if players.count(player) > 1:
            return _("%(player)s is named twice.") % {"player": player}
        if player.pk in taken:
            return already_plays(player, taken[player.pk])
        taken[player.pk] = name
    return None


def already_plays(player: Player, entrant: str) -> str:
    return _("%(player)s already plays for “%(name)s”.") % {"player": player, "name": entrant}


def _refuse(faults: list[tuple[int, str]]) -> None:
    if faults:
        line = _("Line %(line)d: %(fault)s")
        lines = [line % {"line": number, "fault": fault} for number, fault in faults[:10]]
        raise BadInput(" ".join(lines), "entrants")
