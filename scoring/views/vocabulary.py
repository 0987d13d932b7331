from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from scoring.access import club_for
from scoring.forms.refusals import posted, submit
from scoring.forms.vocabulary import WordsForm
from scoring.models import Role
from scoring.services.vocabulary import choose_words
from scoring.views.pages import done, not_needed, page
from scoring.wording.vocabulary import vocabulary_of, words_of


def edit(request: HttpRequest, club_id: str) -> HttpResponse:
    club = club_for(request.user, club_id, Role.ORGANIZER)
    form = WordsForm(
        posted(request), initial=words_of(vocabulary_of(club.words, club.usual_preset))
    )
    if form.is_valid() and not form.has_changed():
        return not_needed(request, _("There was nothing new to save."), request.path)
    if submit(form, choose_words, club=club, user=request.user):
        return done(
            request, _("Saved. The club's pages and paper now use these words."), request.path
        )
    return page(request, "scoring/clubs/words", form, club=club)
