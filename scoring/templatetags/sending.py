"""What every form that is posted holds. It needs no `load`."""

import secrets
from typing import Any

from django import template

register = template.Library()


@register.inclusion_tag("forms/key.html", takes_context=True)
def form_key(context: template.Context) -> dict[str, Any]:
    # A page that is kept for everyone has no request, and its readers must not share a key.
    if "request" not in context:
        raise LookupError("A cached page cannot hold a form.")
    return {"key": secrets.token_urlsafe(16)}
