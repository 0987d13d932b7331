"""Deleting a game, and bringing a club's back."""

from django.utils.translation import gettext as _

from scoring import hosting
from scoring.errors import Conflict, Stale
from scoring.models import Change, Club, Game, Hand, Role, Seat, User
from scoring.queries.lineup import name_sides, seats_of
from scoring.queries.sheet import sheet_from_json, sheet_of
from scoring.services.editing import Edit, holding
from scoring.services.undoing import UNDO, Undoing, Undone, fields_of
from scoring.services.writing import record, renew_records


def delete_game(*, game: Game, edit: Edit) -> Change | None:
    """A club's history keeps all of it; a game with no club leaves no trace."""
    with holding(game) as game:
        if game.host:
            raise Conflict(_("This game is part of an event. Clear its result instead."))
        if edit.revision not in (None, game.revision):
            raise Stale(_("Someone has just changed this game. Look at it again before deleting."))
        change = _file_away(game.club, game, edit.user) if game.club else None
        game.changes.all().delete()
        game.delete()
    return change


def _file_away(club: Club, game: Game, user: User | None) -> Change:
    renew_records(club)
    for line in game.changes.all():
        line.game, line.values = None, line.values | {"deleted_game": game.pk}
        line.save(update_fields=["game", "values"])
    sheet, seats = sheet_of(game), seats_of(game)
    saved = {
        "row": fields_of(game, "browser"),
        "players": [seat.player_id for seat in seats],
        "seats": [[seat.number, seat.side] for seat in seats],
        "next": Game.objects.filter(follows=game).values_list("pk", flat=True).first(),
    }
    return Change.objects.create(
        club=club,
        user=user,
        action="game-deleted",
        values={"sides": name_sides(game, seats), UNDO: saved},
        before=sheet.as_json(),
        after=sheet.blank().as_json(),
    )


class RestoringGame(Undoing):
    needs = Role.SECRETARY

    def check(self) -> None:
        game, games = self.revived(Game, self.saved["row"]), self.club.games
        players = self.players(self.saved["players"])
        from_its_row = games.filter(origin_row=game.origin_row).exclude(origin=game.origin)
        if game.origin_row and from_its_row.exists():
            raise Conflict(_("This game has since been imported again."))
        if not game.finished and games.filter(sitting=game.sitting, finished=False).exists():
            raise Conflict(_("Another game is under way at its table. Finish that one first."))
        hosting.host.check_seats(game, players)

    def carry_out(self, user: User | None) -> Undone:
        game, games = self.revived(Game, self.saved["row"]), self.club.games
        if not games.filter(pk=game.follows_id, next_game=None).exists():
            game.follows = None
        # So that the pad's own Undo, right under this one's message, does not take off its result.
        game.revision += 1
        game.save(force_insert=True)
        games.filter(pk=self.saved["next"], follows=None).update(follows=game)
        Seat.objects.bulk_create(
            Seat(game=game, number=number, side=side, player_id=player)
            for (number, side), player in zip(
                self.saved["seats"], self.saved["players"], strict=True
            )
        )
        Hand.objects.bulk_create(
            Hand(game=game, number=number, entry=line.entry, award=line.award)
            for number, line in enumerate(sheet_from_json(self.change.before or {}).lines, 1)
        )
        for line in self.club.changes.filter(game=None, values__deleted_game=game.pk):
            line.game = game
            del line.values["deleted_game"]
            line.save(update_fields=["game", "values"])
        name = " – ".join(name_sides(game, seats_of(game)))
        record(self.club, user, "game-restored", game=game, name=name)
        return Undone(_("The game is back."), game.get_absolute_url())
