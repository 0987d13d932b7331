"""What rotating partners refuses, and what it points out about a draw."""

from django.utils.translation import gettext_noop

SENTENCES = {
    "rounds-or-games": gettext_noop("Give the number of rounds or the games each, not both."),
    "rounds-past-partners": gettext_noop(
        "With %(count)d players, ask for at most %(most)d rounds, so that no partner repeats."
    ),
    "games-past-partners": gettext_noop(
        "With %(count)d players, ask for at most %(most)d games each, "
        "so that every table is full and no partner repeats."
    ),
    "games-uneven": gettext_noop(
        "Players times games must divide by 4, and %(count)d × %(games)d does not. "
        "Ask for %(fewer)d or %(more)d games each."
    ),
    "games-too-few": gettext_noop(
        "Players times games must divide by 4, and %(count)d × %(games)d does not. "
        "Ask for %(more)d games each."
    ),
    "turn-for-bye": gettext_noop("Their turn to rest, which counts as a win: %(entrants)s."),
    "turn-to-rest": gettext_noop("Their turn to rest, which scores nothing: %(entrants)s."),
    "games-played": gettext_noop("Resting, with all their games played: %(entrants)s."),
    "games-short": gettext_noop(
        "Left short of games, as they are too few for another table: %(entrants)s."
    ),
    "partners-repeat": gettext_noop(
        "%(entrants)s are partners again: those who play cannot all have a new partner."
    ),
    "many-partners-repeat": gettext_noop(
        "Pairs that play together again, as not all can have a new partner: %(count)d."
    ),
    "opponents-repeat": gettext_noop(
        "Meetings of opponents who have faced each other before: %(count)d. "
        "New partners come first."
    ),
    "moved-to-mix": gettext_noop(
        "Moved to a lower table, so that fewer partners and opponents repeat: %(entrants)s."
    ),
    "looked-ahead": gettext_noop(
        "This round's partners were chosen so that none need repeat in the rounds that are left."
    ),
    "whist": gettext_noop(
        "In the full schedule, each player partners every other once and opposes them twice."
    ),
}
