from html import escape
from typing import Any

from django import template
from django.urls import reverse
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _

from tournaments.models.entrant import number_tag
from tournaments.presenters.score_card import score_card
from tournaments.queries.snapshot import Snapshot
from tournaments.templatetags.partners import in_lines

register = template.Library()
register.filter(score_card)
register.filter(number_tag)


@register.filter
def known_as(entrants: list[str], snapshot: Snapshot) -> str:
    return snapshot.known_as(entrants)


@register.filter
def numbers_in(entrants: list[str], snapshot: Snapshot) -> str:
    """For `data-number`, by which filter.js finds them."""
    return " ".join(str(snapshot.entrants[entrant].number) for entrant in entrants)


@register.simple_tag(takes_context=True)
def standings_rows(context: template.Context, table: Any) -> SafeString:
    """A template's loop takes ten times as long. In a saved site, rows have no links or ids."""
    snapshot, moves = context["snapshot"], context.get("moves") or {}
    pages = "" if context.get("offline") else reverse("pick-name", args=[snapshot.tournament.pk])
    if league := pages and snapshot.tournament.division and snapshot.tournament.league_id:
        pages = reverse("league-teams", args=[league])
    label, up, down = map(escape, (_("See their games"), _("up %(count)s"), _("down %(count)s")))

    def moved(by: int) -> str:
        css, arrow, words = ("good", "▲", up) if by > 0 else ("bad", "▼", down)
        said = words % {"count": abs(by)}
        return f'<small class="move {css}" role="img" aria-label="{said}">{arrow}{abs(by)}</small>'

    def html(row: dict[str, Any]) -> str:
        entrant, name = row["id"], row["name"]
        own = ' class="line"' if row.get("last_through") else ""
        chips = "".join(f' <span class="chip">{escape(str(x))}</span>' for x in row["remarks"])
        cells = "".join(f'<td class="{css}">{escape(text)}</td>' for css, text in row["cells"])
        members = snapshot.members[entrant].values()
        unnamed = any(member not in name for member in members)
        players = f'<p class="who">{escape(" · ".join(members))}</p>' if unnamed else ""
        # Among the best of the rest, an entrant has a second row.
        again = row.get("again")
        move = moved(moves[entrant]) if moves.get(entrant) and not again else ""
        place, fold, link = "place" + " first" * row["leads"] + " moved" * bool(move), "", ""
        if pages:
            own += f' data-who="{escape(snapshot.known_as([entrant]))}"'
            own += f' data-number="{snapshot.entrants[entrant].number}"'
            fold = f' id="{"rest" if again else "row"}-{escape(entrant)}"'
            link = f'<a href="{escape(pages + entrant)}/#why">{label}</a>'
        return (
            f'<tr{own}><td class="{place}">{row["place"]}{move}</td>'
            f'<th scope="row"><details{fold}><summary>{in_lines(name)}{chips}</summary>'
            f'{players}<p class="folded">{escape(row["folded"])}</p>'
            f"<p>{escape(row['reason'])}</p>{link}</details></th>{cells}</tr>\n"
        )

    return mark_safe("".join(map(html, table.data)))
