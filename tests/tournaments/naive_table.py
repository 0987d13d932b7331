"""The standings worked out a second time, simply, and with none of the engine."""

from collections import Counter, defaultdict

from tournaments.models import Appearance, MatchGame, Penalty

TARGET = 200


def naive_fouls(tournament):
    """By the game's id: who was given how many points, and whether it was a red card or worse."""
    by_game, cards = defaultdict(list), Counter()
    card_at = tournament.refereeing.get("card_at") or float("inf")
    for penalty in Penalty.objects.filter(stage__tournament=tournament).order_by("pk"):
        who, carded = penalty.entrant_id, penalty.points >= card_at
        cards[who] += carded
        by_game[penalty.game_id].append((who, penalty.points, carded and cards[who] > 1))
    return by_game


def naive_game(game, fouls, side_of):
    """Each side's points for and against, and the winner, under the fouls of those in `side_of`."""
    fouls = [(side_of[who], points, red) for who, points, red in fouls if who in side_of and points]
    off = {side: sum(points for at, points, _ in fouls if at == side) for side in (1, 2)}
    left = {side: max(0, game.totals[side - 1] - off[side]) for side in (1, 2)}
    if sent_off := {at for at, _, red in fouls if red}:
        scores = {side: (0, TARGET) if side in sent_off else (TARGET, 0) for side in (1, 2)}
        return scores, next(iter({1, 2} - sent_off), None)
    first, second = ((left[side], -off[side]) for side in (1, 2))
    winner = game.winner if not fouls or first == second else 1 if first > second else 2
    return {1: (left[1], left[2]), 2: (left[2], left[1])}, winner


def naive_match(links, round, fouls, side_of):
    """Each side's scores, the games that it won, and whether both lost the whole of it."""
    scores, won, deserted = {1: [], 2: []}, Counter(), 0
    for board in {link.board for link in links}:
        played = [link.game for link in links if link.board == board]
        last, wins = played[-1], Counter()
        if len(last.absent) == 2:
            played, deserted = [last], deserted + 1
        for game in (game for game in played if not game.absent):
            counted, winner = naive_game(game, fouls[game.pk], side_of)
            wins[winner] += 1
            for side in scores:
                scores[side].append(counted[side])
        if last.absent:
            to_win = (round.best_of + 1) // 2 if board <= round.boards else 1
            awarded = to_win - (wins[last.winner] if last.winner else 0)
            wins[last.winner] += awarded
            for side in scores:
                scores[side] += [(0, 200) if side in last.absent else (200, 100)] * awarded
        won += wins
    sent_off = {*scores[1], *scores[2]} == {(0, TARGET)}
    return scores, won, deserted >= round.boards or sent_off


def naive_table(stage):
    """Each entrant's figures, straight from the games' own rows."""
    table = defaultdict(Counter)
    annulled = set(stage.tournament.entrants.filter(annulled_in=stage).values_list("pk", flat=True))
    places = Appearance.objects.filter(round__stage=stage, round__play_off=None)
    sides, games, fouls = defaultdict(dict), defaultdict(list), naive_fouls(stage.tournament)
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
        rotating = len(entrants) == 4
        at_table = naive_match(games[match], round, fouls, {} if rotating else entrants)
        for entrant, side in entrants.items():
            scores, won, deserted = at_table
            if rotating:
                scores, won, _ = naive_match(games[match], round, fouls, {entrant: side})
            strength = {
                at: (won[at], sum(mine for mine, _ in scores[at]) * (round.boards > 1))
                for at in scores
            }
            outcome = "won" if strength[side] > strength[3 - side] else "lost"
            level = strength[1] == strength[2] and at_table[1][1] == at_table[1][2]
            if level and round.draws_allowed and not deserted:
                outcome = "drawn"
            add(entrant, outcome, scores[side])
    for penalty in Penalty.objects.filter(stage=stage, place__isnull=True):
        table[penalty.entrant_id].subtract(points_for=penalty.points, effectiveness=penalty.points)
    return table
