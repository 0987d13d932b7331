"""The small parts of the frame: icons, the tabs of the bar below, and whose face it wears."""

from itertools import chain

from django import template
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import pgettext

from scoring.models import Club

register = template.Library()

# Strokes on a grid of 24. A dot is a stroke of no length.
ICONS = {
    "home": "M3 11l9-8 9 8M6 9v11h4v-6h4v6h4V9",
    "person": "M8 7a4 4 0 108 0 4 4 0 10-8 0M4 21v-1a6 6 0 016-6h4a6 6 0 016 6v1",
    "people": "M6 8a3 3 0 106 0 3 3 0 10-6 0M2 20a7 6 0 0114 0M16 5a3 3 0 010 6M19 15q3 2 3 5",
    "podium": "M9 20V4h6v16M9 10H3v10h18v-7h-6",
    "tile": "M4 6h16q2 0 2 2v8q0 2-2 2H4q-2 0-2-2V8q0-2 2-2M12 6v12M7 12h0M15.5 9.5h0M18.5 14.5h0",
    "info": "M3 12a9 9 0 1018 0 9 9 0 10-18 0M12 8h0M12 12v5",
    "trophy": "M7 4h10v6a5 5 0 01-10 0zM7 6H3q0 5 4 5M17 6h4q0 5-4 5M12 15v5M8 20h8",
    "search": "M4 11a7 7 0 1014 0 7 7 0 10-14 0M16 16l5 5",
    "pencil": "M4 20l1-5L16 4l4 4L9 19zM13 7l4 4",
    "sheet": "M5 3h14v18H5zM9 8h6M9 12h6M9 16h3",
    "screen": "M3 4h18v12H3zM12 16v4M8 20h8",
    "printer": "M7 8V3h10v5M7 17H3V8h18v9h-4M7 13h10v8H7z",
    "clock": "M3 12a9 9 0 1018 0 9 9 0 10-18 0M12 7v5l3 3",
    "sliders": "M4 6h16M4 12h16M4 18h16M9 4v4M15 10v4M8 16v4",
    "share": "M12 15V3M8 7l4-4 4 4M5 12v9h14v-9",
    "moon": "M20 14A8 8 0 1110 4a7 7 0 0010 10",
    "more": "M12 4.5v1M12 11.5v1M12 18.5v1",
}


@register.simple_tag
def icon(name: str) -> SafeString:
    return format_html(
        '<svg class="icon" viewBox="0 0 24 24" aria-hidden="true"><path d="{}"/></svg>', ICONS[name]
    )


@register.simple_tag
def tab(
    label: str, picture: str, route: str, *arguments: object, on: object, wide: bool = False
) -> SafeString:
    """A `wide` one has no room on a phone, so the page's menu must hold it too."""
    return format_html(
        '<a href="{}"{}{}>{}{}</a>',
        reverse(route, args=arguments),
        mark_safe(' class="wide"') if wide else "",
        mark_safe(' aria-current="page"') if on else "",
        icon(picture),
        label,
    )


@register.filter
def among(name: object, names: str) -> bool:
    return name in names.split()


@register.simple_tag(takes_context=True)
def club_in_view(context: template.Context) -> Club | None:
    """The club whose face the page wears."""
    subjects = (context.get(name) for name in ("tournament", "game", "night", "season"))
    clubs = chain([context.get("club")], (getattr(each, "club", None) for each in subjects))
    return next((club for club in clubs if isinstance(club, Club)), None)


@register.filter
def ordinal(place: int) -> str:
    endings = {
        1: pgettext("place", "%(place)dst"),
        2: pgettext("place", "%(place)dnd"),
        3: pgettext("place", "%(place)drd"),
    }
    ending = None if place % 100 // 10 == 1 else endings.get(place % 10)
    return (ending or pgettext("place", "%(place)dth")) % {"place": place}
