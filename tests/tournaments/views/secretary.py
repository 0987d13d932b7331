import re
from html import unescape

from django.test import Client
from django.urls import reverse


class Secretary:
    """Someone with the desk open, as it was when they last looked."""

    def __init__(self, user, event):
        self.client, self.event = Client(), event
        self.client.force_login(user)
        self.url = reverse("desk-sheet", args=[event.id])
        self.look()

    def look(self):
        self.page = self.client.get(reverse("desk", args=[self.event.id]))
        self.state = self.page.context["state"]

    def send(self, values):
        self.answer = self.client.post(self.url, values, headers={"Accept": "application/json"})
        return unescape(next(iter(self.answer.json().values())))

    def types(self, table, first, second, game=0, **more):
        slot = self.state["tables"][table][game]
        values = {"round": self.state["round"], "table": table, "first": first, "second": second}
        return self.send(values | {"place": slot["place"], "revision": slot["revision"]} | more)

    def answers(self, **changes):
        """Sends the card again, with the boxes that it has."""
        boxes = re.findall(r'name="(\w+)"\s+value="([^"]*)"(?!\s+data-first)', self.card)
        return self.send({name: unescape(value) for name, value in boxes} | changes)

    @property
    def card(self):
        return self.answer.json()["card"]

    def posts(self, table, first, second):
        values = {"round": self.state["round"], "layout": self.page.context["layout"]}
        return self.client.post(
            self.url, values | {"table": table, "first": first, "second": second}
        )
