"""What programs may rely on, one promise a line: addresses, routes, Python names, migrations."""

import hashlib
import inspect
import pkgutil
from importlib import import_module

from django.test import Client
from django.urls import URLResolver, get_resolver

from tournaments.project.program import APPS

PACKAGES = ("scoring.engine", "scoring.wording")
MODULES = ("tournaments.project.cli", "tournaments.project.settings", "tournaments.project.wsgi")
NAMES = {
    "scoring.access": ("club_for", "game_for"),
    "scoring.services.writing": ("writing",),
    "scoring.errors": ("Problem",),
    "scoring.views.forms": ("attempt", "status_of"),
    "scoring.views.public": ("cached_page",),
    "scoring.api.base": ("Body",),
}


def made():
    return {*_addresses(get_resolver()), *_routes(), *_python(), *_migrations()}


def _addresses(resolver, prefix="/"):
    for each in resolver.url_patterns:
        if isinstance(each, URLResolver):
            yield from _addresses(each, f"{prefix}{each.pattern}")
        else:
            yield f"address {prefix}{each.pattern}"


def _routes():
    for path, methods in Client().get("/api/v1/openapi.json").json()["paths"].items():
        yield from (f"route {method.upper()} {path}" for method in methods)


def _python():
    modules = [*MODULES, *PACKAGES]
    for package in PACKAGES:
        found = pkgutil.iter_modules(import_module(package).__path__, f"{package}.")
        modules += [module.name for module in found]
    for name in modules:
        for attribute, value in vars(module := import_module(name)).items():
            own = getattr(value, "__module__", "") == name or attribute.isupper()
            if attribute[0] != "_" and (own or attribute in getattr(module, "__all__", ())):
                yield from _described(f"{name}.{attribute}", value)
    for name, attributes in NAMES.items():
        for attribute in attributes:
            yield from _described(f"{name}.{attribute}", getattr(import_module(name), attribute))


def _described(name, value):
    """A line for the name, and one for each argument, so that adding one breaks nothing."""
    yield f"name {name}"
    if inspect.isfunction(value) or hasattr(value, "__dataclass_fields__"):
        for place, each in enumerate(inspect.signature(value).parameters.values(), 1):
            yield f"name {name}({'*' if each.kind == each.KEYWORD_ONLY else place}: {each.name})"


def _migrations():
    for app in APPS:
        for path in app.glob("migrations/0*.py"):
            digest = hashlib.sha256(path.read_text("utf-8").encode()).hexdigest()
            yield f"migration {app.name}.{path.stem} {digest}"
