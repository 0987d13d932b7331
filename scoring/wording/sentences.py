"""One sentence for each code of the engine. Stored hands hold the reasons' codes: keep them."""

from django.utils.translation import gettext_lazy as _

COUNTED = {
    "opponents": _("the opponents' pips"),
    "all": _("every pip left"),
    "one": _("as every hand pays 1"),
    "run-broken": _("as the run is broken and the score goes back to 0"),
}

# No full stop: the extras of a hand continue its sentence.
REASONS = {
    "domino": _("Dominó by %(seat)s: %(points)s for %(side)s, %(count)s"),
    "tranque-player": _(
        "Tranque, and %(seat)s has the fewest pips (%(pips)s): %(points)s for %(side)s, %(count)s"
    ),
    "tranque-side": _(
        "Tranque, won by the lighter pair (%(pips)s against %(against)s): "
        "%(points)s for %(side)s, %(count)s"
    ),
    "tranque-duel": _(
        "Tranque, and %(seat)s (%(pips)s) has fewer pips than %(rival)s (%(against)s): "
        "%(points)s for %(side)s, %(count)s"
    ),
    "tie-opener": _(
        "Tranque tied on %(pips)s, won by the first to play from the opener: "
        "%(points)s for %(side)s, %(count)s"
    ),
    "tie-closer": _(
        "Tranque tied on %(pips)s, won by the first to play from the closer: "
        "%(points)s for %(side)s, %(count)s"
    ),
    "tie-opening-side": _(
        "Tranque tied on %(pips)s, won by the pair that opened: %(points)s for %(side)s, %(count)s"
    ),
    "tie-void": _("Tranque tied on %(pips)s: nobody wins the hand"),
    "points": _("%(points)s for %(side)s"),
    "void": _("Void hand: nobody wins it"),
    "run-broken": _("The hand goes to %(side)s and breaks the run: the score goes back to 0"),
    "in-tens": _("in tens, a count of %(pips)s pays %(points)s"),
    "first-hand-doubled": _("%(points)s more, as the first hand counts double"),
    "premium": _("%(points)s more as the premium of hand %(number)s"),
    "bonus": _("%(extra)s, %(points)s more for %(side)s"),
    "bonus-does-not-fit": _("%(extra)s does not count for %(side)s, as it would reach the target"),
    "foul-give": _("foul by %(side)s (%(extra)s), %(points)s for the opponents"),
    "foul-take": _("foul by %(side)s (%(extra)s), %(points)s taken off"),
}

DOUBTS = {
    "unusually-high": _("%(points)s points is very rare for one hand. Is it right?"),
    "won-nothing": _("The hand goes to %(side)s with no points. Is it right?"),
    "bonus-without-going-out": _(
        "%(extra)s is earned by going out, and this hand is no dominó by %(side)s. Is it right?"
    ),
    "both-past-target": _("More than one side has reached %(target)s. Is it right?"),
    "far-past-target": _("%(points)s is very far past the target of %(target)s. Is it right?"),
}

SLIPS = {
    "wrong-column": _("Hand %(number)s is in the wrong column: its %(points)s go to %(side)s"),
    "digits-swapped": _("Two digits are swapped in hand %(number)s: %(meant)s, not %(points)s"),
    "total-digits-swapped": _("Two digits are swapped in the total: %(meant)s, not %(points)s"),
    "carry": _("A carry went wrong in the sum: the total is %(meant)s, not %(points)s"),
    "hand-twice": _("Hand %(number)s repeats the one above it: erase its %(points)s"),
    "hand-not-added": _("Hand %(number)s was left out of the sum: the total is %(meant)s"),
    "hand-missing": _("A hand of %(points)s for %(side)s may be missing"),
    "totals-crossed": _("The totals are each in the other's column"),
}

REFUSALS = {
    # Values of the wrong kind.
    "not-in-range": _(
        "“%(field)s” must be a whole number from %(least)s to %(most)s, not %(value)s."
    ),
    "not-a-number": _("“%(field)s” must be a whole number, not %(value)s."),
    "not-a-choice": _("“%(field)s” cannot be “%(value)s”. Choose from: %(choices)s."),
    "not-an-object": _("“%(field)s” must be an object in braces, not %(value)s."),
    "not-a-list": _("“%(field)s” must be a list, not %(value)s."),
    "unknown-key": _("“%(value)s” is not known here. Choose from: %(choices)s."),
    "missing": _("“%(field)s” is missing."),
    "too-many": _("“%(field)s” can have at most %(most)s items."),
    # Rules.
    "bad-name": _("“%(value)s” cannot name a bonus or foul. Use 1 to %(most)s letters."),
    "points-or-multiplier": _("Give %(extra)s either points or a multiplier."),
    "pairs-need-four": _("Pairs need four players. With %(players)s, each plays alone."),
    "named-twice": _("%(extra)s is in the list twice."),
    # Hands.
    "pips-or-points": _("Give the hand either as pips or as a winner and points, not both."),
    "how-it-ended": _("Say how the hand ended: dominó or tranque."),
    "who-won": _("Say who won the hand."),
    "who-is-out": _("Say who went out. A 0 does not tell: it may be the 0-0."),
    "who-closed": _("Say who closed: these rules compare the closer with the next player."),
    "tie-needs-opener": _("The tranque is tied on %(pips)s. Say who opened, as that decides it."),
    "tie-needs-closer": _("The tranque is tied on %(pips)s. Say who closed, as that decides it."),
    "out-in-tranque": _("Nobody goes out in a tranque."),
    "pips-per-player": _("Give the pips of all %(players)s players, not of %(given)s."),
    "pips-missing": _("Give the pips that %(seat)s has left, since they count."),
    "out-holds-pips": _("%(seat)s went out, and so must have 0 pips, not %(pips)s."),
    "too-heavy": _("%(seat)s cannot have %(pips)s pips: the heaviest tiles add up to %(most)s."),
    "too-heavy-together": _(
        "%(seats)s cannot have %(pips)s pips between them: the heaviest tiles add up to %(most)s."
    ),
    "no-such-tiles": _(
        "%(seats)s cannot have %(sums)s pips at once: two of them would hold the same tile."
    ),
    "odd-tranque": _(
        "The pips add up to %(pips)s, but a double-six tranque always leaves an even number. "
        "Count again."
    ),
    "too-many-points": _(
        "A hand cannot pay %(points)s points: the heaviest tiles add up to %(most)s."
    ),
    "not-in-tens": _(
        "In tens a hand pays from %(least)s to %(most)s, not %(points)s. "
        "Write what it paid, not its pips."
    ),
    "pays-one": _("Under these rules a hand pays 1, not %(points)s."),
    "no-such-bonus": _("These rules have no bonus called “%(extra)s”."),
    "no-such-foul": _("These rules have no foul called “%(extra)s”."),
    "no-such-side": _("The side for %(extra)s must be a number from 1 to %(most)s."),
    "once-a-hand": _("%(extra)s can happen only once in a hand."),
    "multiplier-needs-win": _("%(extra)s multiplies the hand, so only its winner can have it."),
    "one-side-scores": _("Only one side can score in a hand under these rules."),
    "written-too-high": _("A hand cannot pay %(points)s points, even with every extra."),
    "pips-differ": _("The pips give %(counted)s, and %(written)s is written."),
    "total-goes-down": _("The running total of %(side)s goes down from %(total)s to %(points)s."),
    "total-after-run": _(
        "A win by %(side)s breaks the run here, so the running total is 0, not %(points)s."
    ),
    "who-broke": _("The run is broken here. Write the 0 only under the side that won the hand."),
    "below-zero": _("A hand cannot pay %(points)s points."),
    # Games.
    "game-over": _("The game ended with hand %(number)s, won by %(side)s. No hand can follow."),
    "too-many-hands": _("A game can have at most %(most)s hands."),
    "totals-per-side": _("Give the totals of all %(sides)s sides, not of %(given)s."),
    "both-at-target": _(
        "Two sides cannot both reach %(target)s: the game ends when the first one does."
    ),
    "total-too-high": _("A game to %(target)s cannot end on %(points)s. The most is %(most)s."),
    "total-too-low": _("No side can have a total of %(points)s: a hand pays at least %(least)s."),
    "two-runs": _(
        "Only one side can have points when hands must be won in a row: "
        "a win against the lead sends the score back to 0."
    ),
    "below-target": _(
        "Nobody has reached %(target)s. Check the totals, or say that the clock stopped the game."
    ),
    "level": _("The game cannot end level on %(points)s. Play another hand."),
}

SENTENCES = REASONS | DOUBTS | SLIPS | REFUSALS
