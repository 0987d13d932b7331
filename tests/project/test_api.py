from collections import Counter

from tournaments.project.api import api


def test_no_two_routers_share_a_path():
    """The first would answer 405 for the second one's methods."""
    paths = Counter(path for _, router in api._routers for path in router.path_operations)
    assert len(paths) > 20
    assert [path for path, times in paths.items() if times > 1] == []
