"""What was done to a club outside its tournaments, in a sentence."""

from collections.abc import Mapping
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy


def _club_changed(values: Mapping[str, Any]) -> str:
    if values["public"]:
        return _("The club is now “%(name)s”, public, on the time of %(time_zone)s.")
    return _("The club is now “%(name)s”, private, on the time of %(time_zone)s.")


def _member_changed(values: Mapping[str, Any]) -> str:
    if values["role"] is None:
        return _("No longer a member: %(name)s.")
    return _("New role for %(name)s: %(role)s.")


def _player_renamed(values: Mapping[str, Any]) -> str:
    if values["name"] != values["was"]:
        return _("Name changed from %(was)s to %(name)s.")
    if values.get("details") and values["nickname"] == values["old_nickname"]:
        return _("The licence or the home club of %(name)s was changed.")
    if values["nickname"]:
        return _("The nickname of %(name)s is now %(nickname)s.")
    return _("No nickname for %(name)s.")


CLUB_SENTENCES: dict[str, Any] = {
    "club-created": gettext_lazy("The club was created as “%(name)s”."),
    "club-changed": _club_changed,
    "face-changed": gettext_lazy("The logo or the colour of the club was changed."),
    "words-chosen": gettext_lazy("The club's words are now: %(name)s."),
    "member-invited": gettext_lazy("An invitation was made, for the role of %(role)s."),
    "invitation-withdrawn": gettext_lazy("An invitation was withdrawn, for the role of %(role)s."),
    "invitation-raised": gettext_lazy("New role for %(name)s, by invitation: %(role)s."),
    "invitation-spent": gettext_lazy("%(name)s, already a member, used up an invitation."),
    "member-added": gettext_lazy("New member: %(name)s, as %(role)s."),
    "member-changed": _member_changed,
    "member-restored": gettext_lazy("A member again: %(name)s, as %(role)s."),
    "game-reseated": gettext_lazy("The players of a game were changed from %(was)s to %(name)s."),
    "game-restored": gettext_lazy("A deleted game was brought back: %(name)s."),
    "rules-saved": gettext_lazy("The house rules “%(name)s” were saved."),
    "rules-deleted": gettext_lazy("The house rules “%(name)s” were deleted."),
    "rules-restored": gettext_lazy("The house rules “%(name)s” were brought back."),
    "rules-default": gettext_lazy("The usual rules are now “%(name)s”."),
    "rules-renewed": gettext_lazy("A game was changed to the club's present rules."),
    "player-added": gettext_lazy("New player: %(name)s."),
    "players-added": gettext_lazy("Players added from a list: %(count)d."),
    "players-completed": gettext_lazy("Players whose details came from a list: %(count)d."),
    "player-renamed": _player_renamed,
    "player-deleted": gettext_lazy("Player deleted: %(name)s."),
    "player-restored": gettext_lazy("Player brought back: %(name)s."),
    "players-merged": gettext_lazy("The games of %(was)s were given to %(name)s."),
    "players-unmerged": gettext_lazy("The merge of %(was)s into %(name)s was undone."),
    "player-anonymized": gettext_lazy("A player was anonymized as %(name)s."),
    "team-added": gettext_lazy("New team: %(name)s."),
    "team-renamed": gettext_lazy("Name changed from %(was)s to %(name)s."),
    "team-deleted": gettext_lazy("Team deleted: %(name)s."),
    "team-restored": gettext_lazy("Team brought back: %(name)s."),
    "night-started": gettext_lazy("A club night was started."),
    "night-closed": gettext_lazy("The club night was closed."),
    "night-reopened": gettext_lazy("The club night was reopened."),
    "night-deleted": gettext_lazy("The club night of %(day)s was deleted."),
    "season-saved": gettext_lazy("The season “%(name)s” was saved."),
    "season-deleted": gettext_lazy("The season “%(name)s” was deleted."),
    "season-restored": gettext_lazy("The season “%(name)s” was brought back."),
    "league-created": gettext_lazy("The league “%(name)s” was created."),
    "league-changed": gettext_lazy("The rules of the league “%(name)s” were saved."),
    "circuit-saved": gettext_lazy("The circuit “%(name)s” was saved."),
    "circuit-deleted": gettext_lazy("The circuit “%(name)s” was deleted."),
    "circuit-restored": gettext_lazy("The circuit “%(name)s” was brought back."),
    "imported": gettext_lazy(
        "A file was imported. Games: %(games)d; players: %(players)d; entrants: %(entrants)d."
    ),
    "import-undone": gettext_lazy(
        "An import was undone. Games: %(games)d; players: %(players)d; entrants: %(entrants)d."
    ),
    "template-saved": gettext_lazy("The template “%(name)s” was saved."),
    "template-replaced": gettext_lazy("The template “%(name)s” was replaced."),
    "template-deleted": gettext_lazy("The template “%(name)s” was deleted."),
    "handover-offered": gettext_lazy("A link was made to take “%(name)s” to a laptop."),
    "handover-withdrawn": gettext_lazy("The link to take “%(name)s” to a laptop was withdrawn."),
    "handed-over": gettext_lazy("“%(name)s” was taken to a laptop."),
    "handover-returned": gettext_lazy("The laptop gave “%(name)s” back."),
    "handover-reclaimed": gettext_lazy(
        "“%(name)s” was taken back from its laptop, as last received."
    ),
    "handover-taken": gettext_lazy("“%(name)s” was brought from its server."),
    "handover-leaving": gettext_lazy("“%(name)s” was sent back to its server."),
    "handover-kept": gettext_lazy("“%(name)s” was kept on this laptop after all."),
    "tournament-deleted": gettext_lazy("The tournament “%(name)s” was deleted."),
}
