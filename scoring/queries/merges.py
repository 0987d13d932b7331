"""Who a player is now, after being merged into another."""

from django.db.models import QuerySet

from scoring.models import Change, Club, Player


def standing_merges(club: Club) -> QuerySet[Change]:
    """The latest first. Those of 0.1.0 lack the ids of who is `gone` and who was `kept`."""
    return club.changes.filter(game=None, action="players-merged", undone=False)


def merged_into(club: Club, player_id: str) -> str:
    """The id of the player who took this one in, through any number of merges; else the same."""
    if Player.objects.filter(pk=player_id).exists():
        return player_id
    for gone, kept in standing_merges(club).reverse().values_list("values__gone", "values__kept"):
        if gone == player_id:
            player_id = kept
    return player_id
