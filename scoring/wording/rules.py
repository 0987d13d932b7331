"""A set of rules in plain words."""

from django.utils.translation import gettext, gettext_lazy, ngettext

from scoring.engine.rules import Bonus, Foul, Rules
from scoring.wording.labels import extra_label, listed

# Each is a whole sentence, and serves as the label of its choice in the form too.
OPTION_WORDS = {
    "count": {
        "opponents": gettext_lazy("The winner of a hand scores the opponents' pips."),
        "all": gettext_lazy("The winner of a hand scores every pip left, their own side's too."),
    },
    "pays": {
        "pips": gettext_lazy("Each pip counted is a point."),
        "tens": gettext_lazy(
            "The pips pay in tens: up to 20 pay 2, 21 to 30 pay 3, 31 to 40 pay 4, and so on."
        ),
        "one": gettext_lazy("A hand pays 1, whatever pips are left."),
    },
    "tranque": {
        "lowest-player": gettext_lazy("The player with the fewest pips wins a tranque."),
        "lowest-side": gettext_lazy("The side with the fewest pips in all wins a tranque."),
        "closer-vs-next": gettext_lazy(
            "In a tranque the closer counts against the next player, and the fewer pips win."
        ),
    },
    "tie": {
        "void": gettext_lazy("Nobody scores a tied tranque."),
        "opener": gettext_lazy(
            "A tied tranque goes to the opener, or to the first of the tied to play after them."
        ),
        "closer": gettext_lazy(
            "A tied tranque goes to the closer, or to the first of the tied to play after them."
        ),
        "opening-side": gettext_lazy("A tied tranque goes to the side that opened the hand."),
    },
    "opening": {
        "winner": gettext_lazy("Whoever wins a hand opens the next."),
        "rotation": gettext_lazy("The players open in turn."),
    },
    "direction": {
        "counterclockwise": gettext_lazy("Play goes to the right (counterclockwise)."),
        "clockwise": gettext_lazy("Play goes to the left (clockwise)."),
    },
}
TABLE_WORDS = {
    "pairs": gettext_lazy("Two pairs"),
    "4": gettext_lazy("Four, each alone"),
    "3": gettext_lazy("Three, each alone"),
    "2": gettext_lazy("One against one"),
}
SET_WORDS = {9: gettext_lazy("Double-nine"), 6: gettext_lazy("Double-six")}
SWITCH_WORDS = {
    "in_a_row": gettext_lazy(
        "Hands must be won in a row: a hand won against a lead pays nothing, "
        "and the score goes back to 0."
    ),
    "double_first_hand": gettext_lazy("The first hand counts double."),
    "bonus_must_fit": gettext_lazy("A bonus that would reach the target does not count (no cabe)."),
}


def describe_rules(rules: Rules) -> list[str]:
    lines = [_table(rules), _deal(rules)]
    lines += _worth(rules)
    lines += [_chosen(rules, option) for option in ("tranque", "tie", "opening", "direction")]
    if rules.premiums:
        premiums = gettext("Premiums for the first hands, in order: %(points)s.")
        lines.append(premiums % {"points": listed(rules.premiums)})
    lines += map(_bonus, rules.bonuses)
    lines += _switched_on(rules, "double_first_hand", "bonus_must_fit")
    return lines + [_foul(foul) for foul in rules.fouls]


def how_to_write(rules: Rules) -> str:
    """For whoever fills in a score sheet, where a hand is not simply its pips."""
    lines = []
    if rules.pays == "tens":
        lines.append(gettext("Write what each hand pays, not its pips."))
        lines.append(_chosen(rules, "pays"))
    if rules.pays == "one":
        lines.append(gettext("Write 1 under the winner of each hand."))
    if rules.in_a_row:
        lines.append(gettext("A win against the lead breaks the run: the score goes back to 0."))
    return " ".join(lines)


def _chosen(rules: Rules, option: str) -> str:
    value = getattr(rules, option)
    # Alone, the opener may not be among the tied, and the opener's rule says what happens then.
    if value == "opening-side" and not rules.partners:
        value = "opener"
    return str(OPTION_WORDS[option][value])


def _switched_on(rules: Rules, *options: str) -> list[str]:
    return [str(SWITCH_WORDS[option]) for option in options if getattr(rules, option)]


def say_target(rules: Rules) -> str:
    """What wins a game, as a heading."""
    if rules.in_a_row and rules.pays == "one":
        words = gettext("%(target)s hands in a row")
    elif rules.pays == "tens":
        words = gettext("To %(target)s, in tens")
    else:
        words = gettext("To %(target)s points")
    return words % {"target": rules.target}


def _worth(rules: Rules) -> list[str]:
    """That a pip is a point goes without saying, and whose pips count is idle if a hand pays 1."""
    options = {"pips": ["count"], "tens": ["count", "pays"], "one": ["pays"]}[rules.pays]
    return [_chosen(rules, option) for option in options] + _switched_on(rules, "in_a_row")


def _table(rules: Rules) -> str:
    if rules.partners:
        words = gettext("%(set)s in pairs, to %(target)s.")
    else:
        words = gettext("%(set)s for %(players)s players, each alone, to %(target)s.")
    return words % {"set": SET_WORDS[rules.set], "players": rules.players, "target": rules.target}


def _deal(rules: Rules) -> str:
    deal = ngettext("%(tiles)s tile each.", "%(tiles)s tiles each.", rules.tiles)
    if rules.drawing:
        deal += " " + gettext("A player who cannot play draws.")
    elif rules.asleep:
        deal += " " + ngettext("%(rest)s stays asleep.", "%(rest)s stay asleep.", rules.asleep)
    return deal % {"tiles": rules.tiles, "rest": rules.asleep}


def _bonus(bonus: Bonus) -> str:
    if bonus.points:
        words = gettext("%(extra)s: a bonus of %(amount)s.")
    else:
        words = gettext("%(extra)s: multiplies the hand by %(amount)s.")
    return words % {"extra": extra_label(bonus.name), "amount": bonus.points or bonus.multiplier}


def _foul(foul: Foul) -> str:
    if foul.effect == "give":
        words = gettext("%(extra)s: a foul that gives %(points)s to the opponents.")
    else:
        words = gettext("%(extra)s: a foul that takes %(points)s from the offender's side.")
    return words % {"extra": extra_label(foul.name), "points": foul.points}
