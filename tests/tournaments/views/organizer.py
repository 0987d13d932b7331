"""Someone who starts tournaments from the pages, pressing the buttons that they show."""

import re
from html import unescape

from django.utils.html import strip_tags

from tests.no_script import buttons_of
from tournaments.models import Tournament


def words_of(page):
    return " ".join(unescape(strip_tags(page.text)).split())


class Organizer:
    def __init__(self, client, club):
        self.client, self.club = client, club

    def at(self, path):
        self.page = self.client.get(path)
        assert self.page.status_code == 200, path
        return self

    @property
    def cards(self):
        """Each one's address, by its name, in their order."""
        self.at(f"/clubs/{self.club.pk}/tournaments/new/")
        found = re.findall(r'class="card leads"\s+href="(.*?)">\s*<b>(.*?)</b>', self.page.text)
        return {unescape(name): address for address, name in found if "/leagues/" not in address}

    def picks(self, name):
        return self.at(self.cards[name])

    def presses(self, label, **typed):
        button = next(each for each in buttons_of(self.page) if each.label.startswith(label))
        self.page = self.client.post(button.to, button.sends | typed, follow=True)
        return self

    def creates(self, name="Copa", **typed):
        """Agrees to a pasted list as it is shown."""
        self.presses("Create the tournament", name=name, **typed)
        if 'id="names-question"' in self.page.text:
            self.presses("That is right")
        assert self.page.redirect_chain, self.words
        return Tournament.objects.get(name=name)

    @property
    def words(self):
        return words_of(self.page)

    @property
    def ways(self):
        return re.findall(r'name="way"\s+value="(\w+)"', self.page.text)
