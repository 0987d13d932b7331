"""Undoing a merge. What the player had goes back, with what their entries have played since."""

from collections import Counter
from copy import copy
from functools import cached_property

from django.db.models import Q
from django.urls import reverse
from django.utils.translation import gettext as _

from scoring import hosting
from scoring.errors import Conflict
from scoring.models import Player, Role, Seat, Team, User
from scoring.names import fold
from scoring.queries.merges import merged_into, standing_merges
from scoring.services.players import (
    DETAILS,
    check_licences,
    revived_player,
    save_players,
    set_details,
)
from scoring.services.undoing import Undoing, Undone
from scoring.services.writing import record
from tournaments.install.bulk_sql import BATCH
from tournaments.models import Attendance
from tournaments.services.club.merging import move_deleted, move_team
from tournaments.services.club.parts import Held, Part, hand_over, parts_of
from tournaments.services.club.visits import restore_visits


class Unmerging(Undoing):
    needs = Role.ORGANIZER

    def check(self) -> None:
        kept = self.values["kept"]
        later = standing_merges(self.club).filter(pk__gt=self.change.pk)
        if merge := later.filter(Q(values__gone=kept) | Q(values__kept=kept)).first():
            raise Conflict(_("First undo the later merge of %(was)s into %(name)s.") % merge.values)
        if not self.club.players.filter(pk=kept).exists():
            raise Conflict(_("%(name)s has since been deleted.") % self.values)
        check_licences(self.club, self._both())
        self._parts_to_return()

    @cached_property
    def kept(self) -> Player:
        return self.club.players.get(pk=self.values["kept"])

    def _both(self) -> tuple[Player, Player]:
        """Unsaved, the one who went and the one who was kept, each with their own details."""
        values, saved = self.values, self.saved
        # All that a merge kept before there were licences.
        row = {"id": values["gone"], "name": values["was"], "nickname": values["old_nickname"]}
        gone, kept = revived_player(self, saved.get("player", {"row": row})), copy(self.kept)
        given = [
            n for n in DETAILS if saved.get(f"gave_{n}") and getattr(kept, n) == getattr(gone, n)
        ]
        set_details(kept, *("" if name in given else getattr(kept, name) for name in DETAILS))
        gone.origin, kept.origin = saved["origins"]
        return gone, kept

    def _parts_to_return(self) -> list[Held]:
        """A part played since is theirs too, in a tournament where it can be nobody else's."""
        theirs, others = (Counter(Part(*row) for row in self.saved[k]) for k in ("parts", "others"))
        entrants = {part.of for part in theirs}
        shared = {part.tournament for part in others}
        returned, since = [], []
        for held in parts_of(self.kept, {part.tournament for part in theirs}):
            if theirs[part := held[0]]:
                theirs[part] -= 1
                returned.append(held)
            elif others[part]:
                others[part] -= 1
            else:
                since.append(held)
        for part, _pk in since:
            if part.tournament in shared or not (part.kind == "seat" or part.of in entrants):
                message = _(
                    "“%(tournament)s” has gone on since, and there is no telling which of the two "
                    "played in it."
                )
                tournament = self.club.tournaments.get(pk=part.tournament)
                raise Conflict(message % {"tournament": tournament})
        return returned + since

    def carry_out(self, user: User | None) -> Undone:
        saved, (gone, kept) = self.saved, self._both()
        save_players(self.club, [kept, gone])
        hand_over(self._parts_to_return(), kept, gone)
        for start in range(0, len(saved["games"]), BATCH):
            games = saved["games"][start : start + BATCH]
            Seat.objects.filter(player=kept, game__in=games).update(player=gone)
        Attendance.objects.filter(player=kept, night__in=saved["nights"]).update(player=gone)
        restore_visits(gone, saved["visits"])
        self._return_teams(gone)
        move_deleted(kept, gone, among={*saved["games"], *saved["teams"]})
        record(self.club, user, "players-unmerged", was=gone.name, name=kept.name)
        hosting.host.club_changed(self.club)
        message = _(
            "%(was)s and %(name)s are two players again. "
            "Club games entered since the merge stay with %(name)s."
        )
        to = reverse("club-players", args=[self.club.pk])
        return Undone(message % {"was": gone, "name": kept}, to)

    def _return_teams(self, gone: Player) -> None:
        teams, kept = self.club.teams, self.kept
        for team in teams.filter(Q(first=kept) | Q(second=kept), pk__in=self.saved["teams"]):
            move_team(team, kept, gone)
        for dropped in self.saved["dropped_teams"]:
            teams.filter(pk=dropped["named"], name=dropped["row"]["name"]).update(name="")
            first, second = pair = [merged_into(self.club, pk) for pk in dropped["players"]]
            team = self.revived(Team, dropped["row"], first_id=first, second_id=second)
            if fold(team.name) in map(fold, teams.values_list("name", flat=True)):
                team.name = ""
            exists = teams.filter(first__in=pair, second__in=pair).exists()
            if not exists and self.club.players.filter(pk__in=pair).count() == 2:
                team.save(force_insert=True)
