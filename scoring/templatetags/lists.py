"""Ranked and long lists, by django-tables2: `{% listing rows %}{% column … %}{% endlisting %}`."""

from functools import partial
from typing import Any
from urllib.parse import urlencode

from django import template
from django.db.models import QuerySet
from django.template.loader import render_to_string
from django_tables2 import A, Column, Table, TemplateColumn
from django_tables2.data import TableListData

from scoring.names import fold, loose
from scoring.views.public import Choices

register = template.Library()

PER_PAGE = 50
# Paper and a saved site have no other pages.
OFFLINE_ROWS = 2000
OWN_CHOICES = ("sort", "page", "search", "find")


class Rows(TableListData):
    def order_by(self, aliases: Any) -> None:
        """Names go by `fold`, blanks count as highest, and ties keep their order."""
        for alias in aliases:
            accessor = A(self.table.columns[alias.bare].order_by[0].bare)
            self.data.sort(key=partial(_sort_key, accessor), reverse=alias.is_descending)


def _sort_key(accessor: A, row: object) -> tuple[bool, object]:
    value = accessor.resolve(row)
    return value is None, fold(value) if isinstance(value, str) else value


@register.simple_tag(takes_context=True)
def column(context: Any, name: str, heading: str, value: str = "", **options: str) -> str:
    """`value` and `sort` are accessors, and an empty `sort` forbids it. `cell` is a template."""
    sort, css = options.get("sort", value or name).split(), options.get("css", "")
    kind = partial(TemplateColumn, template_name=options["cell"]) if "cell" in options else Column
    sorting = {"order_by": sort, "orderable": bool(sort), "initial_sort_descending": "num" in css}
    attrs = {"cell": {"class": css}}
    made = kind(verbose_name=heading, accessor=value or name, attrs=attrs, **sorting)
    context.render_context.setdefault("columns", []).append((name, made))
    return ""


@register.simple_block_tag(takes_context=True)
def listing(context: Any, content: str, rows: Any, prefix: str = "", **options: Any) -> str:
    """The content is its columns, and what to say if it is empty. The view searches a queryset.

    A cached page puts its `Choices` in the context as `lists`. If `who` gives each row's players'
    ids, the phone marks its own row, and can ask for the page that has it. `cards` is a template
    that draws a page's `records` in place of the table.
    """
    offline = context.get("offline")
    choices = None if offline else context.get("lists") or Choices(context["request"])
    asked = choices.asked if choices else {}
    sort, page, search, find = (asked.get(prefix + key, "") for key in OWN_CHOICES)
    if not isinstance(rows, QuerySet):
        accessors = [A(each) for each in options.get("search", "name").split()]
        rows = Rows([row for row in rows if not search or _holds(row, accessors, search)])
    columns, context.render_context["columns"] = context.render_context["columns"], []
    who = A(options["who"]) if "who" in options and not offline else None
    table = Table(
        rows,
        extra_columns=columns,
        prefix=prefix,
        order_by=[sort],
        default="–",
        row_attrs={"data-who": lambda record: who.resolve(record)} if who else {},
    )
    per_page = OFFLINE_ROWS if offline else options.get("per_page", PER_PAGE)
    as_it_opens = not (sort or page or search)
    if who and find:
        theirs = (at for at, row in enumerate(rows) if find in (who.resolve(row) or "").split())
        page = str(next(theirs, 0) // per_page + 1)
    table.paginate(per_page=per_page)
    table.page, table.context = table.paginator.get_page(page), context
    if choices:
        choices.found[prefix + "sort"] = "".join(table.order_by[:1])
        choices.found[prefix + "page"] = str(table.page.number)
        choices.found["table"] = prefix.rstrip("-")
    shown = {"table": table, "asked": asked, "searched": search, "empty": content}
    shown["records"] = [row.record for row in table.page.object_list]
    shown |= {"offline": offline, "club": context.get("club")}
    shown |= {"as_it_opens": as_it_opens, "found": find}
    return render_to_string("parts/list.html", options | shown)


def _holds(row: object, accessors: list[A], search: str) -> bool:
    text = " ".join(loose(str(each.resolve(row) or "")) for each in accessors)
    return all(word in text for word in loose(search).split())


@register.simple_tag(takes_context=True)
def list_url(context: Any, field: str, value: object) -> str:
    """Back to the list's first page, with one choice changed and the others kept."""
    prefix = context["table"].prefix
    asked = context["asked"] | {prefix + "page": "", prefix + "find": "", prefix + field: value}
    return f"?{urlencode({key: text for key, text in asked.items() if text})}#{prefix}list"
