"""The standings as a picture, and what they say of the round."""

import io

import pytest
from PIL import Image, ImageColor, ImageDraw

from scoring.face.palette import contrast
from tests.tournaments.event import ok
from tests.tournaments.face import LOGO, SPONSORS, give_a_face
from tests.tournaments.long_names import LONG_TITLE, long_named_event


@pytest.fixture
def draw(client, monkeypatch):
    """Gives the picture, and each text on it with its box and its colour."""
    written, write = {}, ImageDraw.ImageDraw.text

    def note(pen, at, text, fill, font, anchor):
        # Bold type is struck twice.
        written.setdefault((text, at[1]), (text, pen.textbbox(at, text, font, anchor), fill))
        write(pen, at, text, fill, font, anchor)

    def fetch(cup, name="standings"):
        written.clear()
        picture = Image.open(io.BytesIO(client.get(f"/t/{cup.id}/{name}.png").content))
        return picture, list(written.values())

    monkeypatch.setattr(ImageDraw.ImageDraw, "text", note)
    return fetch


def letters(text):
    return "".join(text.split())


def overlap(one, other):
    return all(max(one[at], other[at]) < min(one[at + 2], other[at + 2]) for at in (0, 1))


@pytest.mark.parametrize(("name", "rows"), [("standings", 6), ("preview", 3)])
def test_no_name_is_cut_or_written_over(api, club, draw, name, rows):
    cup = long_named_event(api, club, 5, "round-robin", name=LONG_TITLE)
    [last] = ok(cup.post("entrants", [{"players": ["W" * 120, "Ñ y " * 29 + "Z"]}]))
    cup.seeds[last["id"]] = 6
    cup.finish()
    picture, texts = draw(cup, name)
    said = letters("".join(text for text, _box, _fill in texts))
    assert "…" not in said
    for whole in (LONG_TITLE, *(row["name"] for row in cup.rows()[:rows])):
        assert letters(whole) in said
    assert ("3more" in said) == (rows == 3)
    boxes = [box for _text, box, _fill in texts]
    assert all(min(box) > 0 and box[2] < picture.width and box[3] < picture.height for box in boxes)
    assert not [(a, b) for at, a in enumerate(boxes) for b in boxes[:at] if overlap(a, b)]


@pytest.mark.parametrize("colour", ["#f5d90a", "#1d3f8f"])
def test_the_picture_wears_the_clubs_face(event, club, owner, draw, colour):
    cup = event(2, "knockout")
    assert draw(cup)[0].getpixel((0, 0)) == ImageColor.getrgb("#14624a")
    give_a_face(club, owner, cup, colour)
    for name in ("standings", "preview"):
        picture, texts = draw(cup, name)
        assert picture.getpixel((0, 0)) == ImageColor.getrgb(colour)
        areas = {colour: area for area, colour in picture.getcolors(2**24)}
        assert all(areas.get(each, 0) > 1000 for each in (LOGO, *SPONSORS))
        [ink] = [fill for text, _box, fill in texts if text == "Copa"]
        assert contrast(ink, colour) >= 4.5


def test_standings_say_how_far_the_results_go(event, desk, draw):
    cup = event(4, "round-robin")

    def check(words):
        assert words in desk.get(f"/t/{cup.id}/desk/print/standings/").text
        assert any(words in text for text, _box, _fill in draw(cup)[1])

    check("Before round 1")
    cup.draw()
    check("No results yet")
    for pair in cup.pairs():
        cup.beat(*pair)
    cup.draw()
    check("After round 1")
    cup.beat(*cup.pairs()[0])
    check("Round 2, with 1 result to come")
