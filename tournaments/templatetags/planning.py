from django import template

from tournaments.wording.planning import say_minutes, say_proposal, say_rounds

register = template.Library()
for wording in (say_minutes, say_proposal, say_rounds):
    register.filter(wording)
