"""A table to play at, for the tests of games."""

from dataclasses import dataclass, field

from scoring import hosting
from scoring.engine.codec import read_entry, read_rules
from scoring.errors import Conflict
from scoring.models import Game
from scoring.services.editing import Edit
from scoring.services.games import start_game
from scoring.services.hands import add_hand

FOUR = [["Ana", "Luis"], ["Eva", "Raúl"]]
ANYONE = Edit(None)
WITH_REASON = Edit(None, reason="Miscopied")


def sit(club, rules="cuban", sides=FOUR, **fields):
    game = start_game(club=club, user=None, rules=read_rules(rules), sides=sides)
    Game.objects.filter(pk=game.pk).update(**fields)
    return Game.objects.get(pk=game.pk)


def won(side, points, **more):
    return read_entry({"winner": side, "points": points, **more})


def played(game, *entries):
    for entry in entries:
        game = add_hand(game=game, entry=entry, edit=ANYONE)
    return game


def reread(game):
    return Game.objects.get(pk=game.pk)


@dataclass
class FakeHost:
    closed: bool = False
    final_played: bool = False
    next_game_url: str | None = None
    told: list = field(default_factory=list)

    def before_change(self, game, user):
        if self.closed:
            raise Conflict("The cup is closed.")

    def day_of(self, game):
        return game.day

    def join_night_under_way(self, game):
        pass

    def result_changed(self, game, user, void_later):
        if self.final_played and not void_later:
            raise Conflict("This would void the final.", needs="void_later", matches=["Final"])
        self.told.append((game.winner, void_later))

    def before_another(self, game):
        pass

    def check_seats(self, game, players):
        pass

    def club_changed(self, club):
        pass

    def names_changed(self, club, names):
        pass

    def players_due(self, club):
        return set()

    def phone_bases(self):
        return []

    def held(self, game):
        return None

    def occasion(self, game):
        sides = ("Los Tigres", "Las Leonas")
        return hosting.Occasion("Copa", "Table 3", "/cup/", "/desk/", sides, self.next_game_url)
