"""A club's logo and colour."""

import io
import re
from pathlib import Path

import pytest
from django.conf import settings
from django.core.files.uploadedfile import SimpleUploadedFile
from hypothesis import example, given
from hypothesis import strategies as st
from PIL import Image, ImageDraw, PngImagePlugin

from scoring.errors import BadInput
from scoring.face import palette
from scoring.face.palette import contrast, palette_of
from scoring.face.pictures import MAX_BYTES, read_logo, small_copy
from scoring.models import Logo
from tests.pictures import a_picture

RED, BLUE = (255, 0, 0), (0, 0, 255)


def opened(png):
    return Image.open(io.BytesIO(png))


def is_near(pixel, colour):
    return all(abs(one - other) < 24 for one, other in zip(pixel, colour, strict=True))


def halves(size=(80, 40)):
    picture = Image.new("RGB", size, RED)
    picture.paste(BLUE, (size[0] // 2, 0, *size))
    return picture


def test_contrast_is_wcags():
    assert contrast("#000000", "#ffffff") == pytest.approx(21)
    assert contrast("#767676", "#ffffff") == pytest.approx(4.54, abs=0.005)


@given(st.binary(min_size=3, max_size=3).map(lambda channels: f"#{channels.hex()}"))
@example("#ffffff")
@example("#000000")
@example("#ffff00")
@example("#808080")
def test_whatever_the_colour_everything_can_be_read(colour):
    made = palette_of(colour)
    styles = Path(settings.STATICFILES_DIRS[0], "site.css").read_text(encoding="utf-8")
    grounds = [re.findall(rf"--{name}: (#\w{{6}})", styles) for name in ("paper", "card", "mine")]
    pairs = [(made.brand, made.on_brand), (made.accent, made.tint)]
    pairs += [(made.dark_accent, made.dark_tint)]
    for light, dark in grounds:
        pairs += [(made.accent, light), (made.dark_accent, dark)]
    assert min(contrast(*pair) for pair in pairs) >= palette.READABLE
    assert contrast(made.brand, made.gold_on_brand) >= 3


def test_a_colour_that_can_be_read_is_left_as_it_is():
    navy, yellow = palette_of("#1f4e9c"), palette_of("#f2c230")
    assert (navy.brand, navy.accent, navy.on_brand) == ("#1f4e9c", "#1f4e9c", "#ffffff")
    assert (yellow.brand, yellow.dark_accent, yellow.on_brand) == ("#f2c230", "#f2c230", "#26201a")


@pytest.mark.parametrize(
    ("format", "mode"),
    [
        *[("PNG", mode) for mode in ("RGB", "RGBA", "P")],
        *[("JPEG", mode) for mode in ("RGB", "CMYK")],
        *[("WEBP", "RGB"), ("GIF", "P"), ("BMP", "RGB")],
    ],
)
def test_a_picture_is_the_same_however_it_was_saved(format, mode):
    logo = opened(read_logo(a_picture(halves().convert(mode), format)))
    assert (logo.format, logo.size) == ("PNG", (80, 40))
    assert is_near(logo.convert("RGB").getpixel((10, 20)), RED)
    assert is_near(logo.convert("RGB").getpixel((70, 20)), BLUE)


def test_a_scan_in_sixteen_bits_keeps_its_greys():
    logo = opened(read_logo(a_picture(Image.new("I;16", (8, 8), 0x4000))))
    assert logo.convert("L").getpixel((4, 4)) == 0x40


def test_a_phones_photograph_is_stood_up_and_shrunk_and_loses_its_notes():
    exif = Image.Exif()
    exif[0x0112], exif[0x010E] = 6, "taken at home"
    png = read_logo(a_picture(halves((8000, 4000)), "JPEG", exif=exif, comment="taken at home"))
    assert opened(png).size == (256, 512)
    assert is_near(opened(png).convert("RGB").getpixel((128, 20)), RED)
    assert b"taken at home" not in png
    assert not opened(png).getexif()


def test_nothing_but_pixels_is_kept():
    notes = PngImagePlugin.PngInfo()
    notes.add_text("note", "<script>")
    assert b"<script>" not in read_logo(io.BytesIO(a_picture(pnginfo=notes).read() + b"<script>"))


@pytest.mark.parametrize(("ink", "ground"), [("white", (38, 32, 26)), ("navy", (255, 255, 255))])
def test_a_logo_with_no_ground_gets_one_that_shows_it(ink, ground):
    ring = Image.new("RGBA", (100, 100))
    ImageDraw.Draw(ring).ellipse((20, 20, 79, 79), outline=ink, width=8)
    logo = opened(read_logo(a_picture(ring))).convert("RGB")
    assert (logo.size, logo.getpixel((33, 33)), logo.getpixel((1, 33))) == (
        (66, 66),
        ground,
        ground,
    )


def test_the_bars_copy_is_light_whatever_the_picture():
    noise = Image.merge("RGB", [Image.effect_noise((144, 72), 99) for _channel in range(3)])
    assert len(small_copy(read_logo(a_picture(noise.resize((512, 256)))))) < 10_000


@pytest.mark.parametrize(
    ("upload", "cause"),
    [
        (lambda: io.BytesIO(b"<svg xmlns='http://www.w3.org/2000/svg'/>"), "Save it as PNG"),
        (lambda: io.BytesIO(a_picture(halves()).read()[:70]), "Save it as PNG"),
        (lambda: a_picture(format="TIFF"), "Save it as PNG"),
        (lambda: a_picture(Image.new("RGBA", (9, 9))), "blank"),
        (lambda: a_picture(Image.new("1", (6000, 6000))), "25 megapixels"),
        (lambda: a_picture(Image.new("1", (14000, 14000))), "25 megapixels"),
        (lambda: io.BytesIO(bytes(MAX_BYTES + 1)), "8 MB"),
    ],
)
def test_what_cannot_be_a_logo_is_refused_with_its_cause(upload, cause):
    with pytest.raises(BadInput, match=cause):
        read_logo(upload())


@pytest.fixture
def save(client, club, owner):
    client.force_login(owner)
    return lambda **values: client.post(f"/clubs/{club.pk}/face/", {"colour": "#B3261E", **values})


def worn_by(client, path):
    return re.findall(r'"(/(?:colours|logos)/[^"]+)"', client.get(path).text)


def test_public_pages_take_a_new_face_at_once(client, club, save):
    assert worn_by(client, club.get_absolute_url()) == []
    save(logo=a_picture())
    colours, logo = worn_by(client, club.get_absolute_url())
    client.logout()
    assert "--brand: #b3261e;" in client.get(colours).text
    assert opened(client.get(logo).content).size == (60, 40)
    assert "immutable" in client.get(logo)["Cache-Control"]


def test_a_logo_that_is_replaced_or_removed_is_gone(client, club, save):
    save(logo=a_picture())
    _colours, first = worn_by(client, club.get_absolute_url())
    save(colour="#1f4e9c")
    assert worn_by(client, club.get_absolute_url()) == ["/colours/1f4e9c.css", first]
    save(logo=a_picture())
    assert (client.get(first).status_code, Logo.objects.count()) == (404, 1)
    save(colour="#14624a", without_logo="on")
    assert (worn_by(client, club.get_absolute_url()), Logo.objects.count()) == ([], 0)


@pytest.mark.parametrize(
    ("values", "box"),
    [
        ({"logo": SimpleUploadedFile("logo.pdf", b"%PDF-1.4")}, "logo"),
        ({"colour": "red;}*{display:none", "logo": a_picture()}, "colour"),
    ],
)
def test_a_refusal_saves_nothing_and_shows_under_its_box(club, save, values, box):
    page = save(**values)
    club.refresh_from_db()
    assert page.status_code == 422
    assert f'id="id_{box}_error"' in page.text
    assert (club.colour, Logo.objects.count()) == ("", 0)


@pytest.mark.parametrize("colour", ["red", "b3261", "b3z61e", "B3261E"])
def test_only_a_colour_has_a_stylesheet(client, db, colour):
    assert client.get(f"/colours/{colour}.css").status_code == 404
