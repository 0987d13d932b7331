"""What an entrant needs in the last round, in a sentence or two."""

from django.utils.translation import gettext as _

from tournaments.engine.outlook import Outlook


def say_outlook(outlook: Outlook, *, for_first_place: bool) -> str:
    if outlook.state == "out":
        if for_first_place:
            return _("First place is out of reach.")
        return _("Already out, whatever happens in this round.")
    if outlook.state == "through":
        if for_first_place:
            return _("First place is sure, whatever happens in this round.")
        return _("Already through, whatever happens in this round.")
    if outlook.state == "open":
        if outlook.must_win:
            return _("A win is needed, and then it depends on other tables or on the tiebreaks.")
        return _("Nothing is sure yet: it depends on other tables or on the tiebreaks.")
    if outlook.margin is None:
        enough = {"win": _("any win"), "draw": _("a win or a draw"), "loss": _("any played result")}
    else:
        enough = {
            "win": _("a win by %(margin)d or more, counting up to the target"),
            "loss": _("a win, or a loss by %(margin)d or less, counting up to the target"),
        }
    values = {"result": enough[outlook.state] % {"margin": outlook.margin}}
    if for_first_place:
        sentence = _("Sure of first place with %(result)s.") % values
    else:
        sentence = _("Sure to go through with %(result)s.") % values
    return sentence + " " + _("Only a win will do.") if outlook.must_win else sentence
