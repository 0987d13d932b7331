"""Registering from a phone, and pressing the desk's buttons."""

import html
import re

from django.test import Client

from scoring.models.ids import new_link
from tournaments.models import Announcement, Registration


def announced(cup, **values):
    return Announcement.objects.create(tournament_id=cup.id, takes_registrations=True, **values)


def register(cup, first, second="", phone=None, **more):
    data = {"link": new_link(), "first": first, "second": second, "contact": "555-0100", **more}
    return (phone or Client()).post(f"/t/{cup.id}/register/", data)


def of(name):
    return Registration.objects.get(first=name)


def own(name, /, follow=False, **data):
    registration = of(name)
    data = {"link": registration.link, **data}
    return Client().post(registration.get_absolute_url(), data, follow=follow)


def statuses():
    return dict(Registration.objects.values_list("first", "status"))


def press(desk, cup, page, **data):
    """With a key of its own, as from a tab just opened."""
    return desk.post(f"/t/{cup.id}/desk/{page}/", {"form_key": new_link(), **data}, follow=True)


def decide(desk, cup, **names):
    chosen = {button: of(name).pk for button, name in names.items()}
    return press(desk, cup, "registrations/decide", **chosen)


def said(page):
    return " ".join(str(message) for message in page.context["messages"])


def undo(page):
    """Presses the Undo of the page's message."""
    [address] = [message.extra_tags for message in page.context["messages"]]
    return page.client.post(address, follow=True)


def undo_links(desk, cup):
    history = desk.get(f"/t/{cup.id}/desk/history/").text
    return [html.unescape(each) for each in re.findall(r'href="([^"]+/undo/)"', history)]
