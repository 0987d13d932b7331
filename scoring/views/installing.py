"""What a browser needs to install the score pad and open it with no signal."""

import json

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from scoring.access import not_found

ICONS = (("192", 192, "any"), ("512", 512, "any"), ("maskable", 512, "maskable"))


@require_safe
@cache_control(no_cache=True)
def manifest(request: HttpRequest, code: str) -> HttpResponse:
    """Browsers fetch it with no cookies, so its language is in its address."""
    if code not in dict(settings.LANGUAGES):
        raise not_found()
    with translation.override(code):
        description, front_page = _("The score book for your domino table"), _("Front page")
    icons = [
        {
            "src": static(f"icons/{name}.png"),
            "sizes": f"{size}x{size}",
            "type": "image/png",
            "purpose": purpose,
        }
        for name, size, purpose in ICONS
    ]
    app = {
        "id": reverse("pad-app"),
        "name": "Doble Nueve",
        "description": description,
        "lang": code,
        "start_url": reverse("pad-app"),
        "scope": reverse("home"),
        "display": "standalone",
        "theme_color": "#14624a",
        "background_color": "#f7f1e3",
        "icons": icons,
        "shortcuts": [{"name": front_page, "url": reverse("home")}],
    }
    return JsonResponse(app, content_type="application/manifest+json")


@require_safe
@cache_control(no_cache=True)
def service_worker(request: HttpRequest) -> HttpResponse:
    """At the root, to serve the whole site. It names the build, so an upgrade replaces it."""
    app = {
        "build": settings.BUILD,
        "pad": reverse("pad-app"),
        "noSignal": reverse("no-signal"),
        "languages": list(dict(settings.LANGUAGES)),
    }
    script = f'const APP = {json.dumps(app)};\nimportScripts("{static("service-worker.js")}");\n'
    return HttpResponse(script, content_type="text/javascript")


@require_safe
def no_signal(request: HttpRequest) -> HttpResponse:
    return HttpResponse(render_to_string("errors/no_signal.html"))
