"""Every route, for each role, another club's owner, the install's owner and a stranger."""

import re
from contextlib import contextmanager

import pytest
from django.db import transaction
from django.test import Client
from django.urls import resolve

from scoring.models import Club, Role
from tests.conftest import Api
from tests.factories import MembershipFactory, UserFactory
from tests.lifelike import SECRETS, ids_in, whole_club
from tests.project.access_rules import API_RULES, RULES
from tests.project.url_table import fill, operations, pages
from tests.sweeps import sweep
from tournaments.models import Captain, Match, Registration

RULE_OF = {name: rule for rule, names in RULES.items() for name in names.split()}
API_RULE_OF = {
    route: (rule, body) for rule, routes in API_RULES.items() for route, body in routes.items()
}
OPENED_BY_A_SECRET = ("registration", "sheet", "captain", "captain-card", "captain-photo")
ROLES = [role.name.lower() for role in Role]


def test_every_route_has_a_stated_rule():
    assert {name for name, _path in pages()} == {name.partition(":POST")[0] for name in RULE_OF}
    assert operations() == set(API_RULE_OF)


def may(visitor, rule, public):
    if rule == "public":
        return public or visitor in ROLES
    if rule in ROLES:
        return visitor in ROLES[ROLES.index(rule) :]
    return {"anyone": True, "account": visitor != "stranger", "install": visitor == "install"}[rule]


@contextmanager
def undone():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


@pytest.mark.parametrize("public", sweep([True, False], daily=[True]))
@pytest.mark.parametrize(
    "visitor", sweep([*ROLES, "outsider", "install", "stranger"], daily=["viewer"])
)
def test_each_visitor_is_let_in_exactly_where_the_rules_say(owner, visitor, public):
    club = whole_club(owner)
    ids = ids_in(club)
    Club.objects.update(is_public=public)
    client, caller = Client(), Api(UserFactory())
    if visitor == "stranger":
        caller.client = client
    else:
        user = UserFactory(is_superuser=visitor == "install")
        if visitor in ROLES:
            MembershipFactory(user=user, club=club, role=Role[visitor.upper()])
        elif visitor == "outsider":
            MembershipFactory(user=user)
        client.force_login(user)
        caller = Api(user)
    private = [
        *SECRETS,
        *Match.objects.values_list("link", flat=True),
        *Captain.objects.values_list("link", flat=True),
        Registration.objects.get().link,
    ]
    hidden = not public and visitor not in ROLES
    faults = []

    def judge(route, rule, allowed, response):
        status, body = response.status_code, response.getvalue().decode(errors="replace")
        to_login = response.get("Location", "").startswith("/login/")
        refused = (
            status in (401, 403) or to_login or (status == 404 and hidden and rule != "anyone")
        )
        if status >= 500 or (status != 405 and refused == allowed):
            faults.append((route, status))
        if status == 404 and allowed and rule != "anyone" and route.startswith("GET"):
            faults.append((route, "was not reached"))
        if response.get("Content-Type", "").startswith("text/html") and re.search(
            r"<b>(Pe|Copa|Tig|Eva|Ron|Sala|Dam|Liga|Casa|Red|Sig|Mis|old)", body
        ):
            faults.append((route, "shows a name as HTML"))
        if (
            visitor not in ROLES[1:]
            and route.split()[1] not in OPENED_BY_A_SECRET
            and any(s in body + response.get("Location", "") for s in private)
        ):
            faults.append((route, "shows a secret"))

    for name, pattern in pages():
        path = fill(pattern, ids)
        if name == "tournament-table":
            path = path.replace("players.", "standings.")
        for method in ("GET", "POST") if name != "logout" else ():
            rule = RULE_OF.get(f"{name}:{method}", RULE_OF[name])
            if name != "backup-download" or visitor != "install":
                with undone():
                    judge(
                        f"{method} {name}",
                        rule,
                        may(visitor, rule, public),
                        client.generic(method, path),
                    )
    for route, (rule, body) in API_RULE_OF.items():
        method, path = route.split()
        with undone():
            allowed = visitor != "stranger" and may(visitor, rule, public)
            judge(route, rule, allowed, caller.send(method, path.format(**ids), body))
    assert faults == []


@pytest.mark.parametrize("role", sweep(ROLES[:3], daily=["organizer"]))
def test_no_page_offers_a_member_what_their_role_refuses(owner, client, role):
    club = whole_club(owner)
    ids = ids_in(club)
    client.force_login(MembershipFactory(club=club, role=Role[role.upper()]).user)
    dead_ends = set()
    for name, pattern in pages():
        # Public pages are the same for all, and link to the way in for those who run things.
        if RULE_OF[name] in ROLES and may(role, RULE_OF[name], public=True):
            page = client.get(fill(pattern, ids)).getvalue().decode(errors="replace")
            for kind, path in re.findall(r'(href|post" action)="(/(?!static)[^"?#]*)', page):
                target = resolve(path).url_name
                rule = RULE_OF.get(f"{target}:POST" * (kind != "href"), RULE_OF[target])
                if not may(role, rule, public=True):
                    dead_ends.add((name, target))
    assert not dead_ends, str(sorted(dead_ends))
