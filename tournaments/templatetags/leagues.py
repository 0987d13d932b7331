from django import template

from tournaments.presenters import league
from tournaments.services.play.sent_cards import stands_at
from tournaments.wording.cards import say_report

register = template.Library()

for each in (league.sidelines, league.notes_on, league.occasion, league.say_doubt):
    register.filter(each)
register.filter(stands_at)
register.filter(say_report)
