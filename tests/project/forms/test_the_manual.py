"""The form in docs/development.md works as it is written."""

import re

import pytest
from django import forms
from django.http import HttpRequest, HttpResponse
from django.urls import include, path
from django.utils.translation import gettext

from scoring.access import club_for
from scoring.forms.fields import name_field
from scoring.forms.refusals import posted, submit
from scoring.models import Role
from scoring.services.teams import add_team, rename_team
from scoring.views.pages import done, page
from tests.project.forms.tapping import Tally, Tapper
from tournaments.project.program import ROOT

USED = (HttpRequest, HttpResponse, Role, club_for, name_field, rename_team)
USED += (posted, submit, done, page)
urlpatterns = [path("", include("tournaments.project.urls"))]


@pytest.mark.django_db(transaction=True)
def test_its_form_acts_once(club, owner, settings, monkeypatch, tmp_path):
    section = (ROOT / "docs/development.md").read_text("utf-8").partition("## Write a form")[2]
    view, template = re.findall(r"```\w+\n(.*?)```", section, re.S)[:2]
    names = {each.__name__: each for each in USED}
    names |= {"forms": forms, "_": gettext, "__name__": __name__}
    exec(view, names)
    (file := tmp_path / "scoring/clubs/name_team.html").parent.mkdir(parents=True)
    file.write_text(template)
    [engine] = settings.TEMPLATES
    settings.TEMPLATES = [engine | {"DIRS": [tmp_path, *engine["DIRS"]]}]
    route = path("name/<club_id>/<team_id>/", names["name_team"])
    monkeypatch.setitem(globals(), "urlpatterns", [route, *urlpatterns])
    settings.ROOT_URLCONF = __name__
    team = add_team(club=club, user=owner, first="Ana", second="Luis", create_players=True)

    me = Tapper(Tally(monkeypatch), owner).at(f"/name/{club.pk}/{team.pk}/")

    assert "Team saved: Tigres." in me.tap("Save", {"name": "Tigres"}).page.text
