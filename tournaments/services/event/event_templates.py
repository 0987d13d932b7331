"""Starting a tournament from a template or from another event; and a club's own templates."""

import datetime
from collections.abc import Sequence
from dataclasses import asdict, replace

from django.db import transaction
from django.utils.translation import gettext as _

from scoring.access import fetch
from scoring.errors import BadInput
from scoring.models import Club, User
from scoring.names import clean_name, clean_text, fold
from scoring.services.writing import record, writing
from tournaments.engine.fitting import Open
from tournaments.importing.pasted import NewEntrant
from tournaments.models import Announcement, Hall, Prize, SavedTemplate, Tournament
from tournaments.queries.event_templates import EventTemplate, Stakes, template_of, write_terms
from tournaments.services.event.rulebooks import drop_unused_rulebooks
from tournaments.services.event.settings import create_tournament

# As many as a page of cards can offer.
MAX_TEMPLATES = 30


@transaction.atomic
def start_from(
    club: Club, user: User | None, template: EventTemplate, entrants: Sequence[NewEntrant] = ()
) -> Tournament:
    """Its settings have the new tournament's name and date."""
    tournament = create_tournament(club, user, template.settings, entrants)
    tournament.scoring = template.scoring
    tournament.rulebook = club.rulebooks.filter(pk=template.rulebook_id or "").only("pk").first()
    tournament.save(update_fields=["scoring", "rulebook"])
    if template.stakes != Stakes():
        Announcement.objects.create(tournament=tournament, **asdict(template.stakes))
    Prize.objects.bulk_create(Prize(tournament=tournament, **asdict(o)) for o in template.prizes)
    return tournament


@transaction.atomic
def copy_event(
    tournament: Tournament, user: User | None, *, name: str, date: datetime.date
) -> Tournament:
    """Beyond a template it takes the hall, and the whole announcement with registration closed."""
    template = template_of(tournament)
    settings = replace(template.settings, name=name, date=date)
    copy = start_from(tournament.club, user, replace(template, settings=settings))
    for rows, fresh in (
        (Announcement.objects, {"takes_registrations": False, "closes_on": None}),
        (Hall.objects, {"printed": [], "phone_seen_at": None, "phone_seen_on": ""}),
    ):
        for values in rows.filter(tournament=tournament).values():
            del values["id"], values["tournament_id"]
            rows.update_or_create(tournament=copy, defaults=values | fresh)
    return copy


def save_template(
    tournament: Tournament,
    user: User | None,
    *,
    name: str,
    sentence: str,
    fitted: bool,
    replaces: str = "",
) -> SavedTemplate:
    """One that `replaces` another keeps that one's name and sentence, unless given others."""
    club = tournament.club
    with writing(club):
        own = club.event_templates.all()
        saved = own.filter(pk=replaces).first() if replaces else SavedTemplate(club=club)
        if saved is None:
            raise BadInput(_("That template was deleted. Save this as a new one."), "replaces")
        if not replaces and own.count() >= MAX_TEMPLATES:
            message = _("A club keeps at most %(count)d templates. Replace or delete one.")
            raise BadInput(message % {"count": MAX_TEMPLATES}, "replaces")
        saved.name = clean_name(name or saved.name)
        saved.key, saved.sentence = (
            fold(saved.name),
            clean_text(sentence, "sentence") or saved.sentence,
        )
        if own.filter(key=saved.key).exclude(pk=saved.pk).exists():
            message = _("The club has a template called “%(name)s”. Replace it, or rename this.")
            raise BadInput(message % {"name": saved.name}, "name")
        template = template_of(fetch(club.tournaments.all(), pk=tournament.pk))
        saved.terms = write_terms(replace(template, left_open=tuple(Open) if fitted else ()))
        saved.rulebook_id = template.rulebook_id
        saved.save()
        drop_unused_rulebooks(club)
        record(club, user, "template-replaced" if replaces else "template-saved", name=saved.name)
    return saved


def delete_template(club: Club, user: User | None, *, key: str) -> SavedTemplate:
    with writing(club):
        saved = fetch(club.event_templates.all(), pk=key)
        saved.delete()
        drop_unused_rulebooks(club)
        record(club, user, "template-deleted", name=saved.name)
    return saved
