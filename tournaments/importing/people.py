"""Which player each name, nickname or licence in a file stands for."""

import re
import sys
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable

from django.utils.translation import gettext as _

from scoring.engine.notes import shown
from scoring.models import Club, Player
from scoring.names import fold, fold_licence
from scoring.services.players import DETAILS, build_player
from scoring.services.roster import Roster
from tournaments.importing.lookalikes import former_names, lookalikes
from tournaments.importing.markup import remark_on
from tournaments.importing.name_questions import whether_same, which_of
from tournaments.importing.questions import Questions
from tournaments.importing.rows import Found, Person

# “Ana.” is Ana, if there is an Ana.
STRAY = ".,;"
MAX_NAMESAKES = 100
Marks = dict[str, str]


class People:
    """`groups` gives the labels of each row: two in one row are two people."""

    def __init__(
        self,
        club: Club,
        found: Found,
        questions: Questions,
        groups: Callable[[], Iterable[tuple[str, ...]]],
    ) -> None:
        self._club, self._questions, self._groups = club, questions, groups
        self._in_a_list = not found.options.entrants
        known = list(club.players.all())
        self._roster, self._known = Roster(known), {player.pk for player in known}
        self._shapes = {_shape(player.licence_key) for player in known if player.licence}
        # By key. One who is still in question is a stranger meanwhile.
        self.players: dict[str, Player] = {}
        self.new: dict[str, Player] = {}
        # What the file says of each player, by id.
        self._said: dict[str, Marks] = defaultdict(dict)
        # By key, each with where.
        self.faults: dict[str, tuple[str, str]] = {}
        self.remarks: dict[str, tuple[str, str]] = {}
        self._likes: dict[str, list[Player]] = {}
        # By a player's id: the keys that stand for them, and whom they turned out to be.
        self._keys_of: dict[str, list[str]] = defaultdict(list)
        self._became: dict[str, Player] = {}
        self._labels = self._spell(known)
        described = {
            self.keys[label]: each for label, each in found.described.items() if label in self.keys
        }
        self._namesakes: dict[str, dict[str, Person]] = defaultdict(dict)
        for key, (_where, person) in described.items():
            self._namesakes[fold(person.name)][key] = person
        listed = {self.keys[label] for _where, label in found.players}
        for key in sorted(described, key=lambda key: self._certainty(described[key][1])):
            self._find(key, *described[key], listed=True)
        for key, label in self._labels.items():
            if key not in described:
                self._find(key, "", Person(label), listed=key in listed)
        self._find_lookalikes(known)
        self._ask_about_lookalikes()

    def __getitem__(self, label: str) -> Player:
        return self.players[self.keys[label]]

    def additions(self) -> dict[str, Marks]:
        """By id, the licence and the home club that the file has for a player who lacks them."""
        wanted = ("licence", "home_club") if self._in_a_list else ("licence",)
        lacking = {
            player.pk: {
                mark: value
                for mark, value in self._said.get(player.pk, {}).items()
                if mark in wanted and not getattr(player, mark)
            }
            for player in self.players.values()
            if player.pk in self._known
        }
        return {pk: marks for pk, marks in lacking.items() if marks}

    def _spell(self, known: list[Player]) -> dict[str, str]:
        """Sets `keys`, and gives each key's commonest spelling; among equals, the first."""
        uses = Counter(label for group in self._groups() for label in group)
        self.keys = {label: sys.intern(fold(label)) for label in uses}
        taken = {player.own_key for player in known} | set(self.keys.values())
        spellings: dict[str, str] = {}
        for label, _count in sorted(uses.most_common(), key=lambda use: use[0][-1] in STRAY):
            if (bare := self.keys[label].rstrip(STRAY)) in taken:
                self.keys[label] = bare
            spellings.setdefault(self.keys[label], label)
        return spellings

    def _certainty(self, person: Person) -> tuple[bool, bool, bool, int]:
        """Those who are surely someone come first, and leave fewer for the rest to be."""
        marks = _marks(person)
        fitting = self._roster.fitting(fold(person.name))
        return (
            fold_licence(person.licence) not in self._roster.by_licence,
            not any(_shared(marks, _marks(player)) for player in fitting),
            not self._questions.said(f"name:{fold(person.label)}"),
            -len(marks),
        )

    def _find(self, key: str, where: str, person: Person, listed: bool) -> None:
        self.players[key] = Player()
        name, marks = fold(person.name), _marks(person)
        if len(self._namesakes.get(name, ())) > MAX_NAMESAKES:
            message = _("More than %(most)d people are called “%(name)s”. Check the columns.")
            self.faults[name] = "", message % {"most": MAX_NAMESAKES, "name": shown(person.name)}
            return
        fitting = self._roster.fitting(name)
        if holders := self._roster.by_licence.get(fold_licence(person.licence)):
            self._by_licence(key, where, person, holders[0], fitting)
            return
        # In a list, “Pepe” is not the José above whose nickname that is.
        fitting = [p for p in fitting if p.pk in self._known or not listed or p.own_key == name]
        agreeing = [player for player in fitting if not self._differs(marks, player)]
        sure = [player for player in agreeing if _shared(marks, self._marks_of(player))]
        if not (pool := sure or agreeing):
            self._add(key, where, person, fitting)
            return
        said = self._questions.said(f"name:{key}")
        if len(pool) > 1 or (not sure and self._is_contested(pool[0], name, marks)):
            self._questions.ask(which_of(key, where, self._labels[key], pool))
            if not said:
                return
        elif said in ("", "same"):
            self._take(key, pool[0], marks)
            return
        if said == "other":
            self._add(key, where, person, [])
        elif player := self._named(key, said):
            self._take(key, player, marks)

    def _is_contested(self, player: Player, name: str, marks: Marks) -> bool:
        """Another row, which cannot be the same person, fits this player of the club as well."""
        rivals = self._namesakes.get(name, {}) if player.pk in self._known else {}
        waiting = (_marks(rival) for key, rival in rivals.items() if key not in self.players)
        return any(_differ(marks, each) and not self._differs(each, player) for each in waiting)

    def _by_licence(
        self, key: str, where: str, person: Person, holder: Player, fitting: list[Player]
    ) -> None:
        self._take(key, holder, _marks(person))
        if holder in fitting or self._questions.said(f"name:{key}") == holder.name:
            return
        values = {"licence": person.licence, "name": holder.name, "written": person.name}
        message = _("Licence %(licence)s belongs to %(name)s.") % values
        if fitting or holder.pk not in self._known:
            self.faults[key] = where, message
        else:
            self.remarks[key] = (
                where,
                message + " " + _("“%(written)s” is taken for them.") % values,
            )

    def _take(self, key: str, player: Player, marks: Marks) -> None:
        self.players[key] = player
        self._keys_of[player.pk].append(key)
        said = self._said[player.pk]
        licence = player.licence or said.get("licence", "")
        if licence and fold_licence(licence) != fold_licence(marks.get("licence", licence)):
            message = _("%(name)s cannot have two licences, %(one)s and %(other)s.")
            values = {"name": player.name, "one": licence, "other": marks["licence"]}
            self.faults[key] = "", message % values
        said |= marks | said
        if "licence" in marks and not player.licence:
            self._roster.by_licence.setdefault(fold_licence(marks["licence"]), [player])
        if player.pk not in self._known:
            for mark, value in said.items():
                setattr(player, mark, value)

    def _add(self, key: str, where: str, person: Person, namesakes: list[Player]) -> None:
        if not person.licence and (_shape(key) in self._shapes or re.fullmatch(r"\d{3,}", key)):
            message = _(
                "No player has the licence “%(licence)s”. Add them to the club's list first."
            )
            self.faults[key] = where, message % {"licence": shown(person.name)}
            return
        player = self.new[key] = build_player(self._club, *person)
        self._roster.add(player)
        self._take(key, player, _marks(person))
        # Another nickname or club may be news of the same person; another licence is not.
        self._likes[key] = [each for each in namesakes if each.pk in self._known]
        if remark := remark_on(person.label):
            self.remarks[key] = where, remark + " " + _("It is kept as written.")

    def _marks_of(self, player: Player) -> Marks:
        return self._said.get(player.pk, {}) | _marks(player)

    def _differs(self, marks: Marks, player: Player) -> bool:
        own = _marks(player)
        if not self._in_a_list and player.pk in self._known:
            # Anyone may enter for another club.
            own.pop("home_club", None)
        return _differ(marks, self._said.get(player.pk, {}) | own)

    def _named(self, key: str, name: str) -> Player | None:
        fitting = self._roster.fitting(fold(name))
        # A namesake whom this file adds has not yet made the club's player take a mark.
        fitting = [player for player in fitting if player.pk in self._known] or fitting
        if len(fitting) == 1:
            return fitting[0]
        message = _("“%(name)s” is not the name of one player of the club.")
        self.faults[key] = "", message % {"name": shown(name)}
        return None

    def _find_lookalikes(self, known: list[Player]) -> None:
        by_name = self._roster.by_name
        fresh = dict.fromkeys(player.key for player in self.new.values())
        likes = dict(lookalikes({player.own_key for player in known}, fresh))
        former = former_names(self._club) if fresh else {}
        earlier = set(self._known)
        for key, player in list(self.new.items()):
            now, merged = former.get(player.key, ("", False))
            since = by_name.get(now, [])
            like = self._likes.pop(key) or since or by_name.get(likes.get(player.key, ""))
            like = like or self._roster.twins(player.name)
            like = [each for each in like if each.pk in earlier and self._may_be(player, each)]
            earlier.add(player.pk)
            if merged and len(like) == 1 and like == since:
                self._replace(key, like[0])
                message = _(
                    "“%(name)s” is taken for %(kept)s, because the two were merged. "
                    "If they are two people, undo the merge in the club's history."
                )
                self.remarks[key] = "", message % {"name": player.name, "kept": like[0].name}
            elif like:
                self._likes[key] = like

    def _may_be(self, player: Player, other: Player) -> bool:
        """Unless a licence, or another row of the file, says that they are two."""
        said = self._said.get(other.pk, {})
        return not (player.licence and other.licence) and not _differ(_marks(player), said)

    def _ask_about_lookalikes(self) -> None:
        for group in self._groups() if self._likes else ():
            keys = [self.keys[label] for label in group]
            for key in self._likes.keys() & keys:
                beside = [self.players[each] for each in keys]
                self._likes[key] = [each for each in self._likes[key] if each not in beside]
        for key in list(self.new):
            said = self._questions.said(f"name:{key}")
            if like := self._likes.get(key):
                self._questions.ask(whether_same(key, self._labels[key], like))
            if said == "same" and like:
                self._replace(key, like[0])
            elif said not in ("", "same", "other") and (player := self._named(key, said)):
                self._replace(key, player)

    def _replace(self, key: str, player: Player) -> None:
        """The new player of this key was this one after all."""
        while player.pk in self._became:
            player = self._became[player.pk]
        if player is self.new[key]:
            return
        gone = self.new.pop(key)
        self._became[gone.pk] = player
        for each in self._keys_of.pop(gone.pk, ()):
            self._take(each, player, _marks(gone))


def _marks(who: Person | Player) -> Marks:
    return {mark: value for mark in DETAILS if (value := getattr(who, mark))}


def _shared(one: Marks, other: Marks) -> bool:
    return any(fold(one[mark]) == fold(other[mark]) for mark in one.keys() & other.keys())


def _differ(one: Marks, other: Marks) -> bool:
    return any(fold(one[mark]) != fold(other[mark]) for mark in one.keys() & other.keys())


def _shape(key: str) -> str:
    """What licences of one series have in common."""
    return re.sub(r"\d+", "9", key.replace(" ", ""))
