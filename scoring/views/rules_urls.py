from django.urls import include, path

from scoring.views import house_rules

_rules = [
    path("", house_rules.rules_list, name="house-rules"),
    path("default/", house_rules.choose_default, name="house-rules-default"),
    path("new/<slug:choice>/", house_rules.new_rules, name="house-rules-new"),
    path("<slug:rules_id>/edit/", house_rules.edit_rules, name="house-rules-edit"),
    path("<slug:rules_id>/delete/", house_rules.delete_rules, name="house-rules-delete"),
]
urlpatterns = [path("clubs/<slug:club_id>/rules/", include(_rules))]
