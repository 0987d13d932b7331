from html import escape
from typing import Any

from django import template
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _

register = template.Library()


@register.simple_tag
def standings_rows(table: Any, players_url: str) -> SafeString:
    """A template's loop takes ten times as long. With no `players_url`, rows have no links."""
    label = escape(_("See their games"))

    def html(row: dict[str, Any]) -> str:
        line = ' class="line"' if row.get("last_through") else ""
        badges = "".join(
            f' <span class="chip">{escape(str(each))}</span>' for each in row["remarks"]
        )
        cells = "".join(f'<td class="{css}">{escape(text)}</td>' for css, text in row["cells"])
        known_as = link = ""
        if players_url:
            known_as = f' id="row-{escape(row["id"])}"'
            link = f' <a href="{escape(players_url + row["id"])}/#why">{label}</a>'
        return (
            f'<tr{line}><td class="place">{row["place"]}</td><th scope="row"><details{known_as}>'
            f"<summary>{escape(row['name'])}{badges}</summary>"
            f'<p class="folded">{escape(row["folded"])}</p>'
            f"<p>{escape(row['reason'])}{link}</p></details></th>{cells}</tr>\n"
        )

    return mark_safe("".join(map(html, table.data)))
