"""Buchholz with unplayed rounds, after FIDE's tie-break rules of 2023."""

from collections.abc import Mapping

from tournaments.engine.facts import Facts


def adjusted_buchholz(facts: Facts, wins: Mapping[str, float]) -> dict[str, dict[int, float]]:
    """What each round gives each entrant: the rivals' wins, or with no game a dummy's.

    A dummy has the entrant's own wins, and where a side is two there are two of them. A match
    against one who was annulled is no game, and one still being played gives nothing yet.
    Empty where it is no criterion.
    """
    if "buchholz_adjusted" not in facts.system.criteria:
        return {}
    finished = [meeting for meeting in facts.meetings if meeting.verdict.finished]
    begun = {each.round for each in finished} | {rest.round for rest in facts.counted_rests}
    dummies = max((len(meeting.sides[0]) for meeting in facts.meetings), default=1)
    worth = {**wins, **{gone: wins[gone] + n / 2 for gone, n in _rounds_away(facts).items()}}
    rounds = {
        entrant: {} if entrant in facts.annulled else dict.fromkeys(begun, dummies * own)
        for entrant, own in wins.items()
    }
    for rest in facts.rests:
        if rest.ahead:
            rounds.get(rest.entrant, {}).pop(rest.round, None)
    for meeting in facts.meetings:
        if not meeting.verdict.finished:
            for entrant in meeting.entrants:
                rounds.get(entrant, {}).pop(meeting.round, None)
    for meeting in facts.counted:
        if meeting.verdict.forfeited:
            continue
        for side, rivals in (meeting.sides, meeting.sides[::-1]):
            for entrant in filter(rounds.__contains__, side):
                rounds[entrant][meeting.round] = sum(worth.get(rival, 0) for rival in rivals)
    return rounds


def _rounds_away(facts: Facts) -> dict[str, int]:
    """For each who has left, how many rounds with a result came after that.

    A match that the program conceded for them is one. A forfeit or an absence while they were
    still entered is not, and keeps what it scored.
    """
    gone = facts.gone.intersection(facts.entrants)
    finished = [meeting for meeting in facts.meetings if meeting.verdict.finished] if gone else []
    with_results = {meeting.round for meeting in finished}
    away = {entrant: set(with_results) for entrant in gone}
    for meeting in finished:
        for number, side in enumerate(meeting.sides, 1):
            if not meeting.conceded or meeting.verdict.winner == number:
                for entrant in gone.intersection(side):
                    away[entrant].discard(meeting.round)
    for rest in facts.rests:
        if rest.entrant in gone:
            away[rest.entrant].discard(rest.round)
    return {entrant: len(rounds) for entrant, rounds in away.items()}
