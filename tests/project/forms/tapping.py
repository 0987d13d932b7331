"""Someone who taps every button twice at once, and once more afterwards."""

import re
import threading
from concurrent.futures import ThreadPoolExecutor
from copy import deepcopy
from urllib.parse import urlsplit

from django.core.handlers.base import BaseHandler
from django.db import connection
from django.template.base import Node
from django.test import Client
from django.urls import resolve

from tests.no_script import buttons_of

MESSAGE = re.compile(r'class="notice message (\w*)"\s+role="status">\s*<p>(.*?)</p>', re.S)
KEY = re.compile(r'name="form_key" value="(.*?)"')


class Tally:
    """Which routes and which templates' forms have been tapped, and how often a view has run."""

    def __init__(self, monkeypatch):
        self.routes, self.forms, self.origins = set(), set(), {}
        self.runs, self.arrived = [], {}
        render = Node.render_annotated

        def noting_keys(node, context):
            html = render(node, context)
            if node.token and node.token.contents == "form_key":
                origin = f"{node.origin.template_name}:{node.token.lineno}"
                self.origins[KEY.search(html)[1]] = origin
            return html

        monkeypatch.setattr(Node, "render_annotated", noting_keys)
        # The last thing that Django does before it calls a view.
        monkeypatch.setattr(BaseHandler, "make_view_atomic", lambda _self, view: self._run(view))

    def _run(self, view):
        if self.arrive():
            self.runs.append(view)
            # So that the two really overlap, however the threads are scheduled.
            assert all(other.wait(30) for other in self.arrived.values())
        return view

    def arrive(self):
        if mine := self.arrived.get(threading.current_thread().name):
            mine.set()
        return mine

    def together(self, *sendings):
        """What each answers. Each has its own connection, as in another worker."""
        self.arrived = {f"tap {at}": threading.Event() for at in range(len(sendings))}

        def noting(execute, sql, *rest):
            try:
                return execute(sql, *rest)
            finally:
                if "sentform" in sql:
                    self.arrive()

        def run(name, send):
            threading.current_thread().name = name
            try:
                with connection.execute_wrapper(noting):
                    return send()
            finally:
                self.arrive()
                connection.close()

        with ThreadPoolExecutor(len(sendings)) as pool:
            return list(pool.map(run, self.arrived, sendings))


class Tapper:
    def __init__(self, tally, user=None):
        self.tally, self.client, self.page = tally, Client(enforce_csrf_checks=True), None
        if user:
            self.client.force_login(user)

    @property
    def path(self):
        return self.page.request["PATH_INFO"]

    def at(self, path):
        self.page = self.client.get(path, follow=True)
        assert self.page.status_code == 200, path
        return self

    def ask(self, label, typed=None):
        """Sends once, to be answered with a question or a preview."""
        button = self._button(label)
        self.page = self._post(self.client, button, typed or {})
        assert self.page.status_code in (200, 409, 422), (label, self.page.status_code)
        return self

    def tap(self, label, typed=None, *, shows_once=False):
        """Goes on to the page that answers. With `shows_once`, only one has the secret."""
        button, tally, typed = self._button(label), self.tally, typed or {}
        route = resolve(urlsplit(button.to).path).url_name
        where = f"“{button.label}” of {route}"
        assert "form_key" in button.boxes, f"{where} has no key"
        twin, tally.runs = Client(enforce_csrf_checks=True), []
        twin.cookies = deepcopy(self.client.cookies)

        def sending(client):
            return lambda: self._post(client, button, typed)

        answers = tally.together(sending(self.client), sending(twin))
        pages = [_followed(*each) for each in zip((self.client, twin), answers, strict=True)]
        pages.append(_followed(self.client, *tally.together(sending(self.client))))

        assert len(tally.runs) == 1, (where, len(tally.runs), _faults(pages[0]))
        if shows_once:
            [first] = [page for page in pages if 'id="secret"' in page.text]
            others = {_said(page) for page in pages if page is not first}
            assert [kind for _path, told in others for kind, _words in told] == ["warn"], where
        else:
            first = pages[-1]
            assert {each.status_code for each in answers} == {302}, where
            assert len({_said(page) for page in pages}) == 1, (where, [*map(_said, pages)])
            assert all(kind != "bad" and kind for kind, _ in _said(first)[1]), _said(first)
        tally.routes.add(route)
        tally.forms.add(tally.origins[button.boxes["form_key"][0]])
        self.page = first
        return self

    def _button(self, label):
        buttons = buttons_of(self.page)
        found = [each for each in buttons if label in (each.label, each.name, each.value)]
        found += [each for each in buttons if each.label.startswith(label)]
        assert found, f"{self.path} has no “{label}”: {[each.label for each in buttons]}"
        return found[0]

    def _post(self, client, button, typed):
        # A copy of each file for each request.
        return client.post(button.to, button.sends | deepcopy(typed), headers=self._headers)

    @property
    def _headers(self):
        return {"Referer": f"http://testserver{self.page.wsgi_request.get_full_path()}"}


def _followed(client, answer):
    return client.get(answer.url, follow=True) if answer.status_code == 302 else answer


def _said(page):
    assert page.status_code == 200, (page.request["PATH_INFO"], page.status_code)
    return page.request["PATH_INFO"], tuple(MESSAGE.findall(page.text))


def _faults(page):
    found = re.findall(r'class="(?:error|notice).*?>(.*?)</(?:ul|p)>', page.text, re.S)
    return [" ".join(each.split()) for each in found]
