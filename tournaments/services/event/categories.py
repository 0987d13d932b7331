"""An event's categories: who is in them, and what follows when they are renamed or dropped.

Call these under the lock.
"""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

from django.utils.translation import gettext as _

from scoring.errors import BadInput, Conflict
from scoring.names import MAX_NAME, loose, tidy
from tournaments.models import Announcement, Entrant, Prize, Registration, Tournament
from tournaments.queries.history import changes_of
from tournaments.services.core.action import Action

MAX_CATEGORIES = 20


def clean_categories(typed: Sequence[str]) -> list[str]:
    names = list({loose(name): tidy(name) for name in typed if loose(name)}.values())
    if len(names) > MAX_CATEGORIES or any(len(name) > MAX_NAME for name in names):
        message = _("At most %(most)d, with short names.")
        raise BadInput(message % {"most": MAX_CATEGORIES}, "categories")
    return names


def follow_categories(action: Action, old: list[str], new: list[str], agreed: str) -> None:
    """Members and prizes follow a new name. To drop any, `agreed` must be the refusal's own."""
    tournament, heirs = action.tournament, _heirs(old, new)
    renamed = {was: now for was, now in heirs.items() if now and now != was}
    dropped = [was for was, now in heirs.items() if not now]
    if not (renamed or dropped):
        return
    losses = {name: loss for name in dropped if (loss := _loss(tournament, name))}
    if losses and agreed != (asked := ",".join(losses)):
        renames = [
            _("“%(was)s” will be called “%(name)s”.") % {"was": was, "name": now}
            for was, now in renamed.items()
        ]
        hint = _("To rename a category instead, write the new name in its place.")
        raise Conflict(" ".join([*losses.values(), *renames, hint]), agree=asked)
    for name in dropped:
        Prize.objects.filter(pk__in=[each.pk for each in _own_prizes(tournament, name)]).delete()
        action.record("category-dropped", name=name)
    for was, now in renamed.items():
        _move_prizes(tournament, was, now)
        action.record("category-renamed", was=was, name=now)
    _retag(tournament, heirs)


def _heirs(old: list[str], new: list[str]) -> dict[str, str]:
    """Each old name's new one, if any: the same in another spelling, or one written over it."""
    spelt, had = {loose(name): name for name in new}, set(map(loose, old))
    written_over = {was: now for was, now in zip(old, new, strict=False) if loose(now) not in had}
    return {was: spelt.get(loose(was)) or written_over.get(was, "") for was in old}


def _prizes(tournament: Tournament, category: str) -> list[Prize]:
    return [prize for prize in tournament.prizes.all() if loose(prize.category) == loose(category)]


def _own_prizes(tournament: Tournament, category: str) -> list[Prize]:
    """Those that nobody could win without it. A club of the same name is a category too."""
    clubs = map(loose, tournament.entrants.values_list("club", flat=True))
    return [] if loose(category) in clubs else _prizes(tournament, category)


def _loss(tournament: Tournament, name: str) -> str:
    outside = tournament.registrations.filter(entrant=None)
    tags = [
        *tournament.entrants.values_list("tags", flat=True),
        *outside.exclude(status=Registration.Status.CANCELLED).values_list("tags", flat=True),
    ]
    members, prizes = sum(name in each for each in tags), len(_own_prizes(tournament, name))
    message = _(
        "“%(name)s” will be dropped for good, with who is in it (%(members)d) and its prizes "
        "(%(prizes)d)."
    )
    values = {"name": name, "members": members, "prizes": prizes}
    return message % values if members or prizes else ""


def _move_prizes(tournament: Tournament, was: str, now: str) -> None:
    moving = _prizes(tournament, was)
    taken = {prize.place for prize in _prizes(tournament, now) if prize not in moving}
    if any(prize.place in taken for prize in moving):
        message = _("“%(name)s” has prizes for the same places already. Choose another name.")
        raise BadInput(message % {"name": now}, "categories")
    Prize.objects.filter(pk__in=[prize.pk for prize in moving]).update(category=now)


def _retag(tournament: Tournament, heirs: Mapping[str, str]) -> None:
    def following(tags: list[str]) -> list[str]:
        return [heirs[tag] for tag in tags if heirs.get(tag)]

    related: Any
    for related in (tournament.entrants, tournament.registrations):
        tagged = [each for each in related.all() if each.tags]
        for each in tagged:
            each.tags = following(each.tags)
        related.model.objects.bulk_update(tagged, ["tags"], batch_size=500)
    # Those taken off the list come back in the categories that they were in.
    for change in changes_of(tournament).filter(values__had__has_key="entrant", undone=False):
        kept = change.values["had"]["entrant"]
        kept["tags"] = following(kept["tags"])
        change.save(update_fields=["values"])


def set_members(action: Action, tags: Mapping[str, Collection[str]]) -> None:
    """Sets the categories of each entrant, by its id."""
    categories, changed = Announcement.of(action.tournament).categories, []
    if any(tag not in categories for theirs in tags.values() for tag in theirs):
        raise Conflict(_("The categories have changed meanwhile. Look at who is in each again."))
    for entrant in action.tournament.entrants.all():
        now = [tag for tag in categories if tag in tags.get(entrant.pk, ())]
        if entrant.pk in tags and set(now) != set(entrant.tags):
            entrant.tags = now
            changed.append(entrant)
    if changed:
        Entrant.objects.bulk_update(changed, ["tags"], batch_size=500)
        action.record("categories-set")
