from functools import cache

from django.conf import settings
from django.http import HttpResponse
from django.template import Context, Template
from django.urls import path
from django.utils import timezone
from django.views.decorators.csrf import csrf_exempt

from scoring.models import Attempt
from tournaments.project import urls

ROWS = [
    [place, f"Caridad Fernández {place} / Lázaro Echevarría {place}", 7, 4, 212, 1300, 1088]
    for place in range(128)
]
TABLE = """<table>{% for row in rows %}
<tr>{% for cell in row %}<td>{{ cell }}</td>{% endfor %}</tr>{% endfor %}</table>"""


@cache
def stored():
    return (settings.DATA_DIR / "page.gz").read_bytes(), Template(TABLE)


def same_bytes(request):
    return HttpResponse(stored()[0], headers={"Content-Encoding": "gzip"})


def plain_table(request):
    return HttpResponse(stored()[1].render(Context({"rows": ROWS})))


@csrf_exempt
def one_row(request):
    Attempt.objects.create(key="bare", expires_at=timezone.now())
    return HttpResponse("{}")


urlpatterns = [
    path("bare/", same_bytes),
    path("bare/table/", plain_table),
    path("bare/row/", one_row),
    *urls.urlpatterns,
]
