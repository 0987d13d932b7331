"""What importing a reading would add to a club as it is now."""

import sys
from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import replace

from django.utils.translation import gettext as _

from scoring.errors import BadInput
from scoring.models import Club, Player
from scoring.names import fold
from scoring.services.roster import find_players
from tournaments.engine.match import Side
from tournaments.importing.games import GameRow
from tournaments.importing.lookalikes import former_names, lookalikes
from tournaments.importing.pasted import NewEntrant
from tournaments.importing.reading import Reading
from tournaments.importing.repeats import SeatedRow, row_digest, sort_out
from tournaments.models import Tournament
from tournaments.queries.right_of_way import giving_way

# “Ana.” is Ana, if there is an Ana.
STRAY = ".,;"


class Plan:
    """What would be added. `same` holds the folded new names agreed to be their lookalikes."""

    def __init__(
        self,
        club: Club,
        reading: Reading,
        same: Collection[str] = (),
        tournament: Tournament | None = None,
    ) -> None:
        self.club, self.reading, self.faults = club, reading, list(reading.faults)
        self._keys: dict[str, str] = {}
        self.players: dict[str, Player] = {}
        self.new_players: list[Player] = []
        # A new name's key, the name, and the name that it is like.
        self.lookalikes: list[tuple[str, str, str]] = []
        # The same, for a name that is taken for the player into whom it was merged.
        self.merged: list[tuple[str, str, str]] = []
        self.games: list[SeatedRow] = []
        # The digests of rows that came into the club some other way, by the id of their game.
        self.matched: dict[str, str] = {}
        self.entrants: list[NewEntrant] = []
        # Rows that the club has already.
        self.repeats = 0
        try:
            self._find_players(same)
        except BadInput as problem:
            self.faults.append(("", problem.message))
            return
        self._plan_games()
        self._plan_nicknames()
        if tournament:
            self._plan_entrants(tournament)
        self.faults.sort(key=lambda fault: (len(fault[0]), fault[0]))

    @property
    def counts(self) -> dict[str, int]:
        return {
            "games": len(self.games),
            "players": len(self.new_players),
            "entrants": len(self.entrants),
        }

    @property
    def adds(self) -> bool:
        return any(self.counts.values())

    def _groups(self) -> Iterator[tuple[str, ...]]:
        """The names of each row. Two in one row are two people."""
        yield from (sum(game.sides, ()) for game in giving_way(self.reading.games))
        yield from ((name,) for _where, name, _nickname in self.reading.players)
        yield from (entrant.players for entrant in self.reading.entrants)

    def _find_players(self, same: Collection[str]) -> None:
        spellings: dict[str, str] = {}
        uses = Counter(name for group in self._groups() for name in group)
        roster = {player.key: player for player in self.club.players.all()}
        self._keys = {name: sys.intern(fold(name)) for name in uses}
        known = roster.keys() | self._keys.values()
        # The commonest spelling is kept; among equals, the first.
        for name, _count in sorted(uses.most_common(), key=lambda use: use[0][-1] in STRAY):
            if (bare := self._keys[name].rstrip(STRAY)) in known:
                self._keys[name] = bare
            spellings.setdefault(self._keys[name], name)
        self.players = roster | find_players(self.club, spellings.values())
        new = {key: name for key, name in spellings.items() if key not in self.players}
        likes = dict(lookalikes(roster, new))
        for key, (now, merged) in former_names(self.club).items() if new else ():
            if key in new and now in roster:
                likes[key] = now
                if merged:
                    self.players[key] = roster[now]
                    self.merged.append((key, new[key], roster[now].name))
                    del new[key], likes[key]
        for group in self._groups() if likes else ():
            keys = [self._keys[name] for name in group]
            for key in keys:
                if likes.get(key) in keys:
                    del likes[key]
        for key, name in new.items():
            if key in likes:
                self.lookalikes.append((key, name, self.players[likes[key]].name))
            if key in likes and key in same:
                self.players[key] = self.players[likes[key]]
            else:
                self.players[key] = Player(club=self.club, name=name, key=key)
                self.new_players.append(self.players[key])

    @property
    def merge_remarks(self) -> list[tuple[str, str]]:
        message = _(
            "“%(name)s” is taken for %(kept)s, because the two were merged. "
            "If they are two people, undo the merge in the club's history."
        )
        return [("", message % {"name": name, "kept": kept}) for _key, name, kept in self.merged]

    def player(self, name: str) -> Player:
        return self.players[self._keys[name]]

    def _plan_games(self) -> None:
        rows = []
        for row in giving_way(self.reading.games):
            sides = tuple(tuple(self.player(name).pk for name in side) for side in row.sides)
            seated = sum(sides, ())
            if len(set(seated)) < len(seated):
                self.faults.append((row.where, _seated_twice(row, sides)))
            else:
                rows.append((row, sides, row_digest(row, self._keys)))
        if rows:
            self.games, self.matched = sort_out(self.club, rows)
            self.repeats = len(rows) - len(self.games)
        if self.repeats:
            self._keep_only_those_who_play()

    def _keep_only_those_who_play(self) -> None:
        """Drops the names that only old rows hold: they may have been changed or erased since."""
        playing = {self._keys[name] for row, *_rest in self.games for name in sum(row.sides, ())}
        needed = {self.players[key].pk for key in playing}
        self.new_players = [player for player in self.new_players if player.pk in needed]
        self.lookalikes = [each for each in self.lookalikes if each[0] in playing]
        self.merged = [each for each in self.merged if each[0] in playing]

    def _plan_nicknames(self) -> None:
        """Gives new players their nicknames. One whom the club has already stays as they are."""
        new = {player.pk for player in self.new_players}
        for where, name, nickname in self.reading.players:
            player = self.player(name)
            self.repeats += player.pk not in new
            if player.pk in new and nickname:
                if player.nickname_key not in ("", fold(nickname)):
                    message = _("%(name)s is above, with another nickname.")
                    self.faults.append((where, message % {"name": name}))
                player.nickname, player.nickname_key = nickname, fold(nickname)

    def _plan_entrants(self, tournament: Tournament) -> None:
        entered = dict(tournament.members.values_list("player", "entrant"))
        names = {fold(name) for name in tournament.entrants.values_list("name", flat=True)}
        for entrant in self.reading.entrants:
            players = [self.player(name) for name in entrant.players]
            places = {entered.get(player.pk) for player in players}
            entered_together = len(places) == 1 and None not in places
            if entered_together or (not players and fold(entrant.name) in names):
                self.repeats += 1
            else:
                self.entrants.append(replace(entrant, players=tuple(p.name for p in players)))


def _seated_twice(row: GameRow, sides: tuple[Side, ...]) -> str:
    seated, names = sum(sides, ()), sum(row.sides, ())
    at = next(at for at, player in enumerate(seated) if seated.count(player) > 1)
    both = len(sides) == 2 and all(seated[at] in side for side in sides)
    message = _("%(player)s is on both sides.") if both else _("%(player)s is named twice.")
    return message % {"player": names[at]}
