from django import template
from django.utils.html import format_html_join
from django.utils.safestring import SafeString

from tournaments.wording.partners import partners_in

register = template.Library()


@register.filter
def partners(name: str) -> SafeString:
    """Each partner in a span, so that a pair too long for a line breaks between them."""
    return format_html_join(" ", "<span>{}</span>", ([each] for each in partners_in(name)))
