from django.urls import include, path

from scoring.views import games, quick
from scoring.views.pad import hands, results

of_one_game = [
    path("", hands.pad, name="game"),
    path("score/", hands.log_in_to_score, name="game-score"),
    path("stamp/", hands.stamp, name="game-stamp"),
    path("preview/", hands.preview, name="game-preview"),
    path("hands/<int:number>/", hands.correct_hand, name="game-hand"),
    path("hands/<int:number>/preview/", hands.preview, name="game-preview"),
    path("hands/<int:number>/delete/", results.delete_hand, name="game-hand-delete"),
    path("opener/", results.choose_opener, name="game-opener"),
    path("undo/", results.undo, name="game-undo"),
    path("totals/", results.totals, name="game-totals"),
    path("clock/", results.stop_clock, name="game-clock"),
    path("clear/", results.clear, name="game-clear"),
    path("delete/", results.delete_game, name="game-delete"),
    path("again/", quick.again, name="game-again"),
    path("rules/", quick.rules, name="game-rules"),
    path("claim/", quick.claim, name="game-claim"),
    path("claim/<slug:club_id>/", quick.claim, name="game-claim"),
]

urlpatterns = [
    path("clubs/<slug:club_id>/games/", games.club_games, name="club-games"),
    path("clubs/<slug:club_id>/games/new/", games.new_game, name="game-new"),
    path("games/quick/", quick.start, name="quick-game"),
    path("games/<slug:reference>/", include(of_one_game)),
]
