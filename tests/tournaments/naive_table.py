"""The standings worked out a second time, simply, and with none of the engine."""

from collections import Counter, defaultdict

from tournaments.models import Appearance, MatchGame, Penalty

TARGET = 200


def naive_table(stage):
    """Each entrant's figures, straight from the games' own rows."""
    table = defaultdict(Counter)
    annulled = set(stage.tournament.entrants.filter(annulled_in=stage).values_list("pk", flat=True))
    places = Appearance.objects.filter(round__stage=stage, round__play_off=None)
    sides, games = defaultdict(dict), defaultdict(list)
    for link in MatchGame.objects.filter(match__round__stage=stage).select_related("game"):
        games[link.match_id].append(link)

    def add(entrant, outcome, scores):
        table[entrant].update({"played": 1, outcome: 1})
        for mine, theirs in scores:
            table[entrant].update(points_for=mine, points_against=theirs)
            table[entrant].update(effectiveness=min(mine, TARGET) - min(theirs, TARGET))

    def reached(round):
        has_result = stage.tournament.matches.filter(round=round, finished=True).exists()
        return stage.plan.pairing != "schedule" or round.reached or has_result

    for place in places.select_related("round"):
        needed = (place.round.best_of + 1) // 2 * place.round.boards
        if place.match_id:
            sides[place.match_id, place.round][place.entrant_id] = place.side
        elif place.entrant_id in annulled or place.pause in ("rest", "absent"):
            continue
        elif reached(place.round):
            worth = {
                "bye": ("won", 200, 100),
                "half": ("drawn", 100, 100),
                "loss": ("lost", 0, 200),
            }
            outcome, *score = worth[place.pause]
            add(place.entrant_id, outcome, [score] * needed)
    for (match, round), entrants in sides.items():
        if annulled & set(entrants) or not games[match]:
            continue
        if any(not link.game.finished for link in games[match]):
            continue
        scores, won, deserted = {1: [], 2: []}, Counter(), 0
        for board in {link.board for link in games[match]}:
            played = [link.game for link in games[match] if link.board == board]
            last, wins = played[-1], Counter(game.winner for game in played if not game.absent)
            if len(last.absent) == 2:
                played, wins, deserted = [last], Counter(), deserted + 1
            for game in (game for game in played if not game.absent):
                scores[1].append(game.totals)
                scores[2].append(game.totals[::-1])
            if last.absent:
                to_win = (round.best_of + 1) // 2 if board <= round.boards else 1
                awarded = to_win - wins[last.winner]
                wins[last.winner] += awarded
                for side in scores:
                    scores[side] += [(0, 200) if side in last.absent else (200, 100)] * awarded
            won += wins
        strength = {
            side: (won[side], sum(mine for mine, _ in scores[side]) * (round.boards > 1))
            for side in scores
        }
        for entrant, side in entrants.items():
            outcome = "won" if strength[side] > strength[3 - side] else "lost"
            if strength[1] == strength[2] and round.draws_allowed and deserted < round.boards:
                outcome = "drawn"
            add(entrant, outcome, scores[side])
    for penalty in Penalty.objects.filter(stage=stage):
        table[penalty.entrant_id].subtract(points_for=penalty.points, effectiveness=penalty.points)
    return table
