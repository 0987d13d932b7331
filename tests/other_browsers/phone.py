"""What a person does with a page, in any of the drivers."""

import json
import time

from tests.other_browsers.drivers import PATIENCE

# The middle of an element, once it is on the screen and nothing covers it.
AIM = """(target => {
  target.scrollIntoView({block: "nearest"});
  const box = target.getBoundingClientRect();
  const point = [box.left + box.width / 2, box.top + box.height / 2].map(Math.round);
  return target.contains(document.elementFromPoint(...point)) && point;
})"""


class Phone:
    def __init__(self, driver, site):
        self.driver, self.site = driver, site

    def ask(self, expression):
        return json.loads(self.driver.evaluate(f"JSON.stringify([{expression}])"))[0]

    def wait(self, expression, is_right=bool):
        deadline = time.monotonic() + PATIENCE
        while True:
            try:
                if is_right(seen := self.ask(f"document.readyState == 'complete' && {expression}")):
                    return seen
            # An element that is not there yet, or a page that is being left.
            except (OSError, TypeError) as error:
                seen = error
            assert time.monotonic() < deadline, (expression, seen)
            time.sleep(0.1)

    def open(self, path):
        self.ask(f"window.left = true, setTimeout(() => location.href = '{self.site}{path}')")
        # Between two pages Firefox may show a blank one.
        self.wait(f"!window.left && location.pathname == {path!r}")
        self.ask("window.opened = true")

    def has_not_reloaded(self):
        return self.ask("window.opened")

    def tap(self, selector):
        self.driver.click(*self.wait(f"{AIM}(document.querySelector({selector!r}))"))

    def type(self, selector, text):
        self.tap(selector)
        self.driver.type(text)

    def sees(self, selector, *texts):
        """Waits until the elements read like this."""
        found = f"[...document.querySelectorAll({selector!r})].map(each => each.innerText.trim())"
        self.wait(found, lambda seen: seen == list(texts))

    def log_in(self, username, password):
        self.open("/login/")
        self.type("[name=username]", username)
        self.type("[name=password]", password)
        self.tap("main .primary")
        self.wait("location.pathname == '/'")
