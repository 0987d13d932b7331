from html import escape

from django import template
from django.utils.html import format_html_join
from django.utils.safestring import SafeString, mark_safe

from tournaments.wording.partners import partners_in

# A name of no more letters fits the row of any phone.
ONE_LINE = 18

register = template.Library()


@register.filter
def partners(name: str) -> SafeString:
    """Each partner in a span, so that a pair too long for a line breaks between them."""
    return format_html_join(" ", "<span>{}</span>", ([each] for each in partners_in(name)))


@register.filter
def in_lines(name: str) -> SafeString:
    """Partners too long for one line take a line each."""
    text = escape(name)
    if len(name) <= ONE_LINE or len(partners := partners_in(text)) == 1:
        return mark_safe(text)
    return mark_safe(f'<span class="lines"><span>{"</span> <span>".join(partners)}</span></span>')
