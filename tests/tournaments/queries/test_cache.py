import time
from concurrent.futures import ThreadPoolExecutor

from tournaments.queries.cache import Cache


def test_those_who_ask_for_one_being_made_wait_for_it():
    cache, made = Cache(kept=1), []

    def make(outdated):
        time.sleep(0.05)
        made.append(object())
        return made[-1]

    with ThreadPoolExecutor(8) as pool:
        answers = list(pool.map(lambda _: cache.get("a", "1", make), range(8)))
    assert answers == made * 8


def test_the_outdated_one_is_handed_on_and_the_least_used_goes():
    cache = Cache(kept=2)
    asked = ["a1", "b1", "a2", "c1", "a3", "b2"]
    answers = [cache.get(key, stamp, lambda outdated: (outdated or 0) + 1) for key, stamp in asked]
    assert answers == [1, 1, 2, 1, 3, 1]
