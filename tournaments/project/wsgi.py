import io
from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIEnvironment

from django.conf import settings
from django.core.wsgi import get_wsgi_application

from tournaments.project import database_file, program

program.prepare()
_django = get_wsgi_application()
database_file.watch()


def application(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
    if "HTTP_TRANSFER_ENCODING" in environ and not environ.get("CONTENT_LENGTH"):
        # Django would take a body sent in chunks for an empty one.
        body = environ["wsgi.input"].read(settings.DATA_UPLOAD_MAX_MEMORY_SIZE + 1)
        # One that was cut short here must be refused, even where a file may be larger.
        length = len(body) if len(body) <= settings.DATA_UPLOAD_MAX_MEMORY_SIZE else 2**62
        environ.update({"wsgi.input": io.BytesIO(body), "CONTENT_LENGTH": str(length)})
    return _django(environ, start_response)
