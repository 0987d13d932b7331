"""Using a page as a browser with no script does."""

from dataclasses import dataclass, field
from html.parser import HTMLParser
from urllib.parse import urljoin

from django.contrib.messages import SUCCESS, get_messages


@dataclass
class Button:
    """One that posts a form, with what it would send if the boxes were left as they are."""

    to: str
    name: str
    value: str
    boxes: dict
    label: str = ""

    @property
    def sends(self):
        return self.boxes | ({self.name: [self.value]} if self.name else {})


@dataclass
class _Form:
    attributes: dict = field(default_factory=dict)
    boxes: dict = field(default_factory=dict)
    buttons: list = field(default_factory=list)


class _Forms(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.forms, self.form, self.inside = {}, None, {}
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        own = dict(attrs)
        if tag == "form":
            self.form = self.forms.setdefault(own.get("id") or len(self.forms), _Form())
            self.form.attributes = own
        form = self.forms.setdefault(own["form"], _Form()) if "form" in own else self.form
        if not form or "disabled" in own:
            return
        if tag == "button" and own.get("type", "submit") == "submit":
            form.buttons.append(own | {"label": ""})
            self.inside[tag] = form.buttons[-1]
        elif tag in ("select", "textarea") and "name" in own:
            self.inside[tag] = [] if tag == "select" else [""]
            self.box, self.takes_several = form.boxes.setdefault(own["name"], []), "multiple" in own
        elif tag == "option" and (chosen := self.inside.get("select")) is not None:
            if self.takes_several:
                chosen += [own["value"]] * ("selected" in own)
            elif "selected" in own or not chosen:
                chosen[:] = [own["value"]]
        elif tag == "input" and "name" in own and own.get("type") != "file":
            ticks = own.get("type") in ("checkbox", "radio")
            if not ticks or "checked" in own:
                value = own.get("value", "on" if ticks else "")
                form.boxes.setdefault(own["name"], []).append(value or "")

    def handle_data(self, data):
        if "button" in self.inside:
            self.inside["button"]["label"] += data
        elif "textarea" in self.inside:
            self.inside["textarea"][0] += data.removeprefix("\n")

    def handle_endtag(self, tag):
        if (held := self.inside.pop(tag, None)) and tag != "button":
            self.box += held
        if tag == "form":
            self.form = None


def buttons_of(page):
    here = page.wsgi_request.get_full_path()
    return [
        Button(
            urljoin(here, button.get("formaction") or form.attributes.get("action") or ""),
            button.get("name", ""),
            button.get("value", ""),
            form.boxes,
            " ".join(button["label"].split()),
        )
        for form in _Forms(page.text).forms.values()
        for button in form.buttons
        if button.get("formmethod", form.attributes.get("method")) == "post"
    ]


def boxes_of(page):
    """What all the boxes of its forms would send, left as they are."""
    forms = _Forms(page.text).forms.values()
    return {name: sent[-1] for form in forms for name, sent in form.boxes.items() if sent}


def send(client, page, typed=None):
    """Sends a page's one form to its own address, and follows."""
    return client.post(page.request["PATH_INFO"], boxes_of(page) | (typed or {}), follow=True)


def successes(page):
    return " ".join(str(each) for each in get_messages(page.wsgi_request) if each.level == SUCCESS)
