import pytest

from tests.tournaments.playing import ids, play_out, stage, table
from tournaments.engine.plan import Plan
from tournaments.engine.planner import Day, propose


def by_formats(day):
    return {tuple(plan.format for plan in p.plans): p for p in propose(day)}


def test_sixteen_pairs_with_five_hours():
    proposals = by_formats(Day(16, minutes=300, minutes_a_game=45))
    swiss = proposals["swiss",]
    assert (swiss.plans, swiss.minutes, swiss.fits) == ((Plan("swiss", rounds=6),), 295, True)
    assert next(iter(proposals)) == ("swiss",)
    assert (proposals["round-robin",].rounds, proposals["round-robin",].fits) == (15, False)
    groups = proposals["round-robin", "knockout"]
    assert (groups.plans[0].groups, groups.fewest_games, groups.most_games) == (4, 3, 6)


def test_with_half_the_tables_each_round_takes_two_sittings():
    swiss = by_formats(Day(16, minutes=300, minutes_a_game=45, tables=4))["swiss",]
    assert (swiss.rounds, swiss.minutes) == (3, 280)


@pytest.mark.parametrize("rotating", [False, True])
@pytest.mark.parametrize("count", [4, 5, 7, 10, 13])
def test_what_is_proposed_is_what_gets_played(count, rotating):
    proposals = propose(Day(count, minutes=300, minutes_a_game=45, rotating=rotating))
    assert proposals
    for proposal in (each for each in proposals if len(each.plans) == 1):
        options = vars(proposal.plans[0]).copy()
        facts, draws = play_out(stage(options.pop("format"), count, **options))
        games = [sum(e in m.entrants for m in facts.meetings) for e in ids(count)]
        assert proposal.rounds - 1 <= len(draws) <= proposal.rounds
        assert proposal.fewest_games <= min(games) <= max(games) <= proposal.most_games
        assert len(table(facts)) == count
