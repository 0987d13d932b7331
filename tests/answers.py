"""What a page says, and what the database must not."""

import re

from django.apps import apps


def secret_on(response):
    return re.search(r'id="secret" value="([^"]+)"', response.text)[1]


def told(response):
    """The messages on a page, by level."""
    return [(each.level_tag, str(each)) for each in response.context["messages"]]


def whole_database():
    return str([list(model._base_manager.values()) for model in apps.get_models()])
