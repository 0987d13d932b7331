"""Using a page as a browser with no script does."""

from html.parser import HTMLParser

from django.contrib.messages import SUCCESS, get_messages


class _Boxes(HTMLParser):
    def __init__(self):
        super().__init__()
        self.values = {}

    def handle_starttag(self, tag, attrs):
        box = dict(attrs)
        ticks = box.get("type") in ("checkbox", "radio")
        if tag == "input" and "name" in box and (not ticks or "checked" in box):
            self.values[box["name"]] = box.get("value", "on" if ticks else "")


def boxes_of(page):
    """What the inputs of its `<main>` would send, left as they are."""
    boxes = _Boxes()
    boxes.feed(page.text.partition("<main")[2].partition("</main>")[0])
    return boxes.values


def send(client, page, typed=None):
    """Sends a page's one form to its own address, and follows."""
    return client.post(page.request["PATH_INFO"], boxes_of(page) | (typed or {}), follow=True)


def successes(page):
    return " ".join(str(each) for each in get_messages(page.wsgi_request) if each.level == SUCCESS)
