"""The site for any WSGI server. There, phones poll; `asgi` lets them wait."""

import io
from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIEnvironment

from django.conf import settings
from django.core.wsgi import get_wsgi_application

from scoring.views.uploads import ENDLESS, NO_BODY, NoBody
from tournaments.project import database_file, program

program.prepare()
_django = get_wsgi_application()
database_file.watch()


def application(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
    usual, stated = settings.DATA_UPLOAD_MAX_MEMORY_SIZE, environ.get("CONTENT_LENGTH") or ""
    if "HTTP_TRANSFER_ENCODING" in environ and not stated:
        # Django would take a body sent in chunks for an empty one.
        body = environ["wsgi.input"].read(usual + 1)
        length = len(body) if len(body) <= usual else ENDLESS
        environ.update({"wsgi.input": io.BytesIO(body), "CONTENT_LENGTH": str(length)})
    elif stated.isdecimal() and 0 < int(stated) <= usual:
        # And half a form for the whole.
        body = environ["wsgi.input"].read(int(stated))
        environ["wsgi.input"] = io.BytesIO(body)
        if len(body) < int(stated):
            environ[NO_BODY] = NoBody.CUT
    return _django(environ, start_response)
