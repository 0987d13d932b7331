"""A server and its laptops in one test, taking turns in its database."""

import gzip
import io
import json
from contextlib import contextmanager
from functools import cache
from itertools import compress

from django.apps import apps
from django.db import connection, transaction
from django.test import Client
from urllib3.exceptions import ProtocolError

from scoring.models import User
from tests.conftest import Api
from tests.factories import UserFactory
from tests.tournaments.event import ok
from tournaments.exports import event_file
from tournaments.install.bulk_sql import insert_rows
from tournaments.models import Loan, Tournament
from tournaments.services.handover import sender, taking

HOST = "127.0.0.1:8000"
APPS = ("scoring", "tournaments", "sessions")


@cache
def _reads():
    models = [model for model in apps.get_models() if model._meta.app_label in APPS]
    return {
        model: model.objects.order_by("pk").values_list(
            *(f.attname for f in model._meta.concrete_fields)
        )
        for model in models
    }


def contents():
    """All that the present install holds, as a backup does."""
    any_rows = (f"EXISTS (SELECT 1 FROM {model._meta.db_table})" for model in _reads())
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT {', '.join(any_rows)}")
        filled = cursor.fetchone()
    return {model: list(rows.all()) for model, rows in compress(_reads().items(), filled)}


@transaction.atomic
def restore(held, present=None):
    present = contents() if present is None else present
    for model in _reads():
        if held.get(model) != present.get(model):
            model.objects.all()._raw_delete(connection.alias)
            insert_rows(model, model._meta.concrete_fields, held.get(model, ()))


class Installs:
    def __init__(self):
        self.here, self.held = "server", {}

    @contextmanager
    def on(self, name):
        before = self.here
        self._switch(name)
        try:
            yield
        finally:
            self._switch(before)

    def _switch(self, name):
        if name != self.here:
            present = self.held[self.here] = contents()
            self.here = name
            restore(self.held.get(name, {}), present)


class Network:
    """Stands in for urllib3's pool. `fault` is "offline"; or "request" or "answer", for the half
    that is lost of each call that carries an event."""

    def __init__(self, installs):
        self.installs, self.fault, self.requests = installs, None, []

    def request(self, method, url, *, body, headers, **options):
        if self.fault == "offline":
            raise ProtocolError
        self.requests.append(sent := (url, body.read(), headers["Authorization"]))
        slip = self.last_slip()
        has_rows = slip.get("steps") or slip.get("ticket")
        if has_rows and self.fault == "request":
            raise ProtocolError
        answer = self.deliver(*sent)
        if has_rows and self.fault == "answer":
            raise ProtocolError
        response = io.BytesIO(answer.content)
        response.status = answer.status_code
        return response

    def deliver(self, url, body, authorization, **more):
        with self.installs.on("server"):
            headers = {"Authorization": authorization, "Host": HOST} | more.pop("headers", {})
            path = url.partition(HOST)[2]
            return Client().post(path, body, "application/gzip", headers=headers, **more)

    def last_slip(self):
        return json.loads(gzip.decompress(self.requests[-1][1]))

    def clear(self):
        pass


class Trip:
    """One event, as its organizer takes it about."""

    def __init__(self, cup, network):
        self.cup, self.network, self.installs = cup, network, network.installs
        self.apis, self.now, self.senders = {"server": cup.api}, 0.0, {}

    @contextmanager
    def on(self, name="laptop"):
        """With `cup` called there."""
        before = self.cup.api
        with self.installs.on(name):
            if name not in self.apis:
                self.apis[name] = Api(UserFactory(is_superuser=True))
            self.cup.api = self.apis[name]
            try:
                yield self.cup
            finally:
                self.cup.api = before

    def link(self, **body):
        with self.on("server"):
            return ok(self.cup.api.post(f"{self.cup.url}/handover", body, host=HOST))["link"]

    def take(self, link=None, laptop="laptop"):
        link = link or self.link()
        with self.on(laptop):
            return taking.take_by_link(link)

    def send(self, after=100, laptop="laptop"):
        """The sender's turn, so many seconds after the last."""
        self.now += after
        with self.on(laptop):
            for loan in Loan.objects.filter(state__in=Loan.OPEN).select_related("tournament__club"):
                if (laptop, loan.key) not in self.senders:
                    self.senders[laptop, loan.key] = sender.Sender(loan, lambda: self.now)
                self.senders[laptop, loan.key].turn(loan)

    def give_back(self):
        with self.on() as cup:
            ok(cup.post("give-back"))
        self.send()

    def state(self, on="laptop"):
        with self.on(on) as cup:
            return ok(cup.api.get(f"{cup.url}/handover"))

    def cause(self, on="laptop"):
        return (self.state(on)["trouble"] or {}).get("cause")

    @property
    def tournament(self):
        return Tournament.objects.get(pk=self.cup.id)

    def tables(self, on):
        with self.on(on):
            event_file.write_snapshot(self.tournament, file := io.BytesIO())
            return json.loads(file.getvalue())["tables"]

    def is_in_step(self):
        return self.tables("server") == self.tables("laptop")

    def browser(self):
        """Logged in as the organizer of the present install."""
        (client := Client(headers={"Host": HOST})).force_login(User.objects.earliest("pk"))
        return client
