"""What the planner has worked out, in a line."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from tournaments.engine.planner import Proposal
from tournaments.wording.labels import describe_plans


def say_minutes(minutes: int) -> str:
    hours, rest = divmod(minutes, 60)
    return " ".join([f"{hours}\xa0h"] * bool(hours) + [f"{rest}\xa0min"] * bool(rest))


def say_rounds(proposal: Proposal) -> str:
    """How many there are in all, and how many games each entrant has."""
    rounds, fewest, most = proposal.rounds, proposal.fewest_games, proposal.most_games
    if fewest == most:
        games = ngettext("%(count)s game each", "%(count)s games each", most) % {"count": most}
    else:
        games = _("%(fewest)s to %(most)s games each") % {"fewest": fewest, "most": most}
    if len(proposal.plans) > 1:
        in_all = _("%(count)s rounds in all")
    else:
        in_all = ngettext("%(count)s round", "%(count)s rounds", rounds)
    return f"{in_all % {'count': rounds}} · {games}"


def say_proposal(proposal: Proposal) -> str:
    time = _("about %(time)s") % {"time": say_minutes(proposal.minutes)}
    return f"{describe_plans(proposal.plans)} · {say_rounds(proposal)} · {time}."
