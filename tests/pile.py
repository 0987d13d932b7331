"""Sending the secretary's sheet as its script does."""

import json
import re
from html import unescape
from itertools import count

from tests.no_script import buttons_of

SHEET = "35|, |12, 98|, |41, 70|"
KEYS = count()


class Typed:
    """A sheet in the grid of `url`. `hands` is as SHEET, and the other boxes go by name."""

    def __init__(self, client, url, hands=None, totals=None, **boxes):
        self.client, self.url = client, url
        self.boxes = next(b.boxes for b in buttons_of(client.get(url)) if "way" in b.boxes)
        for at, row in enumerate(hands.split(",") if hands else (), 1):
            self.write({f"points_{n}.{at}": x.strip() for n, x in enumerate(row.split("|"), 1)})
        self.write({f"total_{side}": total for side, total in enumerate(totals or (), 1)} | boxes)

    def write(self, changes):
        for box, value in changes.items():
            name, _dot, row = box.partition(".")
            self.boxes.setdefault(name, [""])[int(row or 1) - 1] = str(value)
        return self

    def send(self, key=None):
        self.boxes["key"] = [key or f"key-{next(KEYS)}"]
        response = self.client.post(self.url, self.boxes, headers={"Accept": "application/json"})
        self.answer = response.json()
        self.saved = self.answer.get("saved", "")
        html = self.answer.get("question", "")
        self.question = " ".join(unescape(re.sub("<.*?>", "", html.split("</p>")[0])).split())
        self.marked = "".join(re.findall('data-boxes="(.*?)"', html)).split()
        found = re.findall(r'(?s)name="answer"\s+value="(.*?)".*?>(.*?)</button>', html)
        self.choices = {unescape(label.strip()): json.loads(unescape(v)) for v, label in found}
        return self

    def choose(self, words):
        [changes] = [changes for label, changes in self.choices.items() if words in label]
        return self.write(changes).send()

    def check(self):
        return self.client.get(self.url, self.boxes | {"check": ""}).json()
