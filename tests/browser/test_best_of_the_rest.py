"""The best of the rest, from the settings to the standings, the big screen and paper."""

import pytest
from playwright.sync_api import expect

from tests.browser.helpers import assert_accessible, log_in, press
from tests.tournaments.api.test_going_through import play_groups
from tests.tournaments.long_names import long_named_event

GROUPS = {"format": "round-robin", "groups": 3, "advance": 1}


def test_boxes_show_only_where_they_apply_and_are_saved(new_page, api, club, owner):
    cup = long_named_event(api, club, 9, "round-robin", "knockout")
    page = new_page()
    log_in(page, owner)
    page.goto(f"/t/{cup.id}/desk/settings/")
    names = ("clubs_apart", "advance_extra", "seed_by", "consolation_size")
    boxes = {name: page.locator(f"[name={name}]") for name in names}

    def shown():
        return [name for name, box in boxes.items() if box.is_visible()]

    assert shown() == []
    page.fill("[name=groups]", "3")
    page.check("[name=consolation]")
    assert shown() == list(names)
    page.fill("[name=advance]", "1")
    boxes["clubs_apart"].check()
    boxes["advance_extra"].fill("2")
    boxes["seed_by"].select_option("record")
    boxes["consolation_size"].fill("4")
    assert_accessible(page)
    page.select_option("[name=format]", "swiss")
    assert shown() == ["clubs_apart", "consolation_size"]
    page.select_option("[name=format]", "round-robin")
    press(page, "Guardar")
    page.goto(f"/t/{cup.id}/about/")
    for words in ("grupos distintos", "los 2 mejores", "por resultados", "los 4 mejores"):
        expect(page.locator("main")).to_contain_text(words)
    assert_accessible(page)


@pytest.mark.parametrize(("width", "locale"), [(360, "es"), (1280, "en")])
def test_they_have_a_table_of_their_own(new_page, api, club, owner, width, locale):
    # 1-6-7, 2-5-8 and 3-4-9-10. For each match 4 has won two thirds, and 5 and 6 a half.
    cup = play_groups(long_named_event(api, club, 10, GROUPS | {"advance_extra": 2}, "knockout"))
    page = new_page(width, locale)
    log_in(page, owner)
    page.goto(f"/t/{cup.id}/")
    rest = page.locator("#standings table").last
    thirds, half = ("0,67", "0,50") if locale == "es" else ("0.67", "0.50")
    expect(rest.locator("tbody td.num:not(.wide)").nth(0)).to_have_text(thirds)
    expect(rest.locator("tbody td.num:not(.wide)").nth(2)).to_have_text(half)
    assert rest.locator("tbody .place").all_inner_texts() == ["1", "2", "2"]
    expect(rest.locator("tbody tr").nth(1)).to_have_class("line")
    chips = page.get_by_text("Entre los mejores" if locale == "es" else "Among the best")
    expect(chips).to_have_count(1)
    assert_accessible(page)
    for path, line in (("desk/print/standings/", "tr.through"), ("screen/", "li.through")):
        page.goto(f"/t/{cup.id}/{path}")
        expect(page.locator(line)).to_have_count(4)
        assert_accessible(page)
    page.goto(f"/t/{cup.id}/desk/")
    assert_accessible(page)
    press(page, "Sortearlo ahora" if locale == "es" else "Draw lots now")
    page.goto(f"/t/{cup.id}/")
    assert rest.locator("tbody .place").all_inner_texts() == ["1", "2", "3"]
    expect(chips).to_have_count(2)
