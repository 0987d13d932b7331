"""The words that a club's pages and paper use."""

from django.utils.translation import gettext as _

from scoring import hosting
from scoring.errors import BadInput
from scoring.models import Club, User
from scoring.services.writing import record, writing
from scoring.wording.vocabulary import OTHER_WORD


def choose_words(*, club: Club, user: User, **words: str) -> None:
    """Takes what is said for each usual word, as `data="mano"`."""
    for usual, other in OTHER_WORD.items():
        if words.get(usual) not in (usual, other):
            raise BadInput(_("Choose one of the two words."), usual)
    with writing(club):
        club.words = " ".join(words[usual] for usual in OTHER_WORD)
        club.save(update_fields=["words"])
        record(club, user, "words-chosen", name=club.words.replace(" ", ", "))
        hosting.host.club_changed(club)
