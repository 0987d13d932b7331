"""The URL table, for tests that walk all of it."""

import re

from django.urls import get_resolver

from tournaments.project.api import api


def routes(patterns=None, prefix="/", namespace=""):
    for each in get_resolver().url_patterns if patterns is None else patterns:
        if hasattr(each, "url_patterns"):
            inside = f"{each.namespace}:" if each.namespace else namespace
            yield from routes(each.url_patterns, prefix + str(each.pattern), inside)
        else:
            yield namespace + str(each.name), prefix + str(each.pattern)


def operations():
    return {
        f"{method} {path.replace('int:', '')}"
        for _prefix, router in api._routers
        for path, view in router.path_operations.items()
        for operation in view.operations
        for method in operation.methods
    }


def pages():
    api_paths = {"/api/v1" + re.sub(r"{(\w+)}", "<>", route.split()[1]) for route in operations()}
    return [
        (name, path) for name, path in routes() if re.sub(r"<.*?>", "<>", path) not in api_paths
    ]


def fill(pattern, ids):
    return re.sub(r"<(?:\w+:)?(\w+)>", lambda found: str(ids[found[1]]), pattern)
