"""What a Swiss stage refuses, and what it points out about a draw."""

from django.utils.translation import gettext_noop

SENTENCES = {
    "swiss-too-many-rounds": gettext_noop(
        "With %(count)d entrants only %(most)d rounds can be played without a rematch."
    ),
    "swiss-one-round": gettext_noop(
        "With 2 entrants only 1 round can be played without a rematch."
    ),
    "swiss-rematch": gettext_noop(
        "%(entrants)s meet again: every possible draw has a rematch, and this one has the fewest."
    ),
    "swiss-rematches": gettext_noop(
        "%(count)d rematches, the fewest of any possible draw: %(entrants)s."
    ),
    "swiss-moved-down": gettext_noop(
        "Moved down to meet an opponent with fewer wins, as not everyone could be paired on equal"
        " wins: %(entrants)s."
    ),
    "swiss-club-mates": gettext_noop(
        "Club mates meet, as keeping them apart would make a less fair draw: %(entrants)s."
    ),
    "swiss-bye": gettext_noop(
        "Bye for %(entrants)s: the lowest placed of those who have not had one."
    ),
    "swiss-bye-missed": gettext_noop(
        "Bye for %(entrants)s: those placed lower have had one or have missed a round."
    ),
    "swiss-bye-higher": gettext_noop(
        "Bye for %(entrants)s: giving it to someone placed lower would force a rematch, now or "
        "later."
    ),
    "swiss-bye-again": gettext_noop("Another bye for %(entrants)s: everyone present has had one."),
    "swiss-bye-forced": gettext_noop(
        "Another bye for %(entrants)s: giving it to someone who has had fewer would force a "
        "rematch."
    ),
    "swiss-looked-ahead": gettext_noop(
        "A closer draw was passed over, because it would force a rematch or a second bye in a "
        "later round."
    ),
}
