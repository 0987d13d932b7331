from scoring.views.kept_pages import BUDGET, KeptPages


def test_a_page_has_one_version_and_the_oldest_make_room():
    pages, third = KeptPages(), bytes(BUDGET // 3)
    for key, version in (("a", "1"), ("b", "1"), ("a", "2"), ("c", "1")):
        pages.keep(key, version, third)
    kept = [bool(pages.get(*each)) for each in (("a", "1"), ("a", "2"), ("b", "1"), ("c", "1"))]
    assert kept == [False, True, False, True]


def test_a_page_larger_than_the_budget_is_not_kept():
    pages = KeptPages()
    pages.keep("a", "1", bytes(BUDGET))
    assert pages.get("a", "1") is None
