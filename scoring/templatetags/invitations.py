from django import template

from scoring.queries.invitations import open_invitations

register = template.Library()
register.simple_tag(open_invitations)
