"""The addresses that a laptop calls. Each takes gzipped JSON; none uses an account."""

import gzip
import io
import zlib
from collections.abc import Callable
from functools import wraps
from urllib.parse import urlsplit

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST

from scoring.views.links import base_of, own_base
from scoring.views.uploads import takes_upload
from tournaments.exports import event_file
from tournaments.exports.slips import Homeward, Request, read_slip
from tournaments.models import Handover
from tournaments.services.handover import lending, receiving
from tournaments.services.handover.calling import is_loopback
from tournaments.wording.handover import refusal

View = Callable[..., HttpResponse]
MAX_PACKED = 32 * 1024 * 1024
# A snapshot's lines travel as JSON strings, in which each quote takes a backslash.
MAX_UNPACKED = event_file.MAX_BYTES * 3 // 2
MAX_REQUEST = 4096


def _for_laptops(view: View) -> View:
    @csrf_exempt
    @never_cache
    @require_POST
    @wraps(view)
    def in_private(request: HttpRequest, **address: str) -> HttpResponse:
        # A proxy on this computer passes on, by loopback, what came from anywhere.
        ends = request.META.get("REMOTE_ADDR", ""), urlsplit(base_of(request)).hostname or ""
        if not (request.is_secure() or all(map(is_loopback, ends))):
            raise refusal("plain-http")
        return view(request, **address)

    return in_private


def _unpacked(request: HttpRequest, most_bytes: int) -> bytes:
    try:
        data = gzip.GzipFile(fileobj=io.BytesIO(request.read())).read(most_bytes + 1)
    except (EOFError, OSError, zlib.error) as error:
        raise refusal("damaged") from error
    if len(data) > most_bytes:
        raise refusal("too-large")
    return data


@_for_laptops
def offer(request: HttpRequest) -> HttpResponse:
    asked = read_slip(Request, _unpacked(request, MAX_REQUEST))
    return JsonResponse(lending.offer_for(asked).model_dump())


@_for_laptops
def take(request: HttpRequest) -> HttpResponse:
    handover = lending.hand_over(read_slip(Request, _unpacked(request, MAX_REQUEST)))
    lending.write_event(handover, own_base(request), file := io.BytesIO())
    return HttpResponse(file.getvalue(), content_type="application/json")


def _has_a_key(handover_id: str) -> bool:
    return Handover.objects.filter(pk=handover_id).exclude(key_digest="").exists()


@takes_upload(MAX_PACKED, by_link=_has_a_key)
@_for_laptops
def send(request: HttpRequest, handover_id: str) -> HttpResponse:
    key = request.headers.get("Authorization", "").removeprefix("Bearer ")
    handover = receiving.opened_by(handover_id, key)
    slip = read_slip(Homeward, _unpacked(request, MAX_UNPACKED))
    return JsonResponse(receiving.hear(handover, slip).model_dump())
