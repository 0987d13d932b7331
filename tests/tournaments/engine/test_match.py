from tests.tournaments.playing import score
from tournaments.engine.match import Terms, judge
from tournaments.engine.points import PointSystem
from tournaments.engine.sanctions import Score
from tournaments.engine.seating import Claim, assign_tables


def verdict(*scores, target=200, **terms):
    return judge(scores, Terms(target, **terms), PointSystem())


def forfeit(*absent, number=1):
    return Score(1, number, (0, 0), 3 - absent[0] if len(absent) == 1 else None, absent=absent)


def test_best_of_three_asks_for_the_third_game_only_at_one_all():
    assert verdict(score(200, 9), score(9, 200, number=2), best_of=3).due == ((1, 3),)
    sweep = verdict(score(200, 9), score(200, 9, number=2), score(9, 200, number=3), best_of=3)
    assert (sweep.finished, sweep.winner, sweep.played) == (True, 1, ((1, 1), (1, 2)))


def test_a_forfeit_covers_the_games_needed_to_win():
    games = verdict(forfeit(2), best_of=3, target=151).games
    assert [game.credits for game in games] == [((151, 75), (0, 151))] * 2


def test_a_side_that_leaves_while_ahead_loses_but_keeps_its_game():
    left = verdict(score(200, 9), forfeit(1, number=2), best_of=3)
    assert (left.winner, left.games_won(1), left.games_won(2)) == (2, 1, 2)


def test_in_a_double_forfeit_both_lose():
    nobody = verdict(score(200, 9), forfeit(1, 2, number=2), best_of=3, draws_allowed=True)
    assert (nobody.finished, nobody.winner, nobody.drawn) == (True, None, False)
    assert {game.credits for game in nobody.games} == {((0, 200), (0, 200))}


def test_squads_level_on_games_are_parted_by_points_and_then_by_one_more_game():
    assert verdict(score(200, 150), score(100, 200, board=2), boards=2).winner == 2
    level = score(200, 100), score(100, 200, board=2)
    assert verdict(*level, boards=2, draws_allowed=True).drawn
    assert verdict(*level, boards=2).due == ((3, 1),)
    assert verdict(*level, score(200, 199, board=3), boards=2).winner == 1


def test_matches_queue_for_tables_and_take_one_as_it_frees():
    assert assign_tables([Claim()] * 3, 2) == [1, 2, None]
    assert assign_tables([Claim(1), Claim(2, finished=True), Claim()], 2) == [1, 2, 2]


def test_an_entrant_keeps_their_table_and_waits_for_it():
    assert assign_tables([Claim(), Claim(), Claim(kept=1)], None) == [2, 3, 1]
    assert assign_tables([Claim(kept=2), Claim(kept=2), Claim()], None) == [2, None, 1]


def test_squads_take_tables_in_a_row():
    assert assign_tables([Claim()] * 3, 7, width=3) == [1, 4, None]
