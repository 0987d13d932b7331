"""The picture of a game's end, which the phone draws itself."""

import base64
import io
import os

import pytest
from django.templatetags.static import static
from PIL import Image

LONG = "Juan Carlos Rodríguez Fernández / María de los Ángeles Pérez Domínguez"
RESULT = {
    "headline": "¡Pollona!",
    "sides": [{"name": "Ellos", "total": 0}, {"name": "Ana y Luis", "total": 204, "won": True}],
    "lines": ["en 5 datas", "Esta noche van 3–1"],
    "footer": "Peña La Ceiba · 30 dic 2026",
}
DRAW = """(result) => {
  const written = [], { fillText } = CanvasRenderingContext2D.prototype;
  CanvasRenderingContext2D.prototype.fillText = function (text, x, y) {
    const width = this.measureText(text).width;
    const left = x - width * { left: 0, center: 0.5, right: 1 }[this.textAlign];
    written.push({ text, left, right: left + width, y });
    fillText.call(this, text, x, y);
  };
  return [picture.drawPicture(result).toDataURL().split(",")[1], written];
}"""
SHARE = "(result) => picture.sharePicture(result)"


@pytest.fixture
def phone(page):
    page.goto("/login/")
    load = "async (url) => { window.picture = await import(url); }"
    page.evaluate(load, static("result-picture.js"))
    return page


def draw(page, result):
    png, written = page.evaluate(DRAW, result)
    picture = Image.open(io.BytesIO(base64.b64decode(png)))
    if folder := os.environ.get("LOOK"):
        picture.save(f"{folder}/result-{len(written)}.png")
    return picture, written


def test_long_names_wrap_and_lose_no_letter(phone):
    names = [LONG, LONG.replace("Domínguez", "Díaz"), "W" * 80, "Ana"]
    sides = [{"name": name, "total": 1200 - at, "won": not at} for at, name in enumerate(names)]
    picture, written = draw(phone, RESULT | {"sides": sides})
    letters = "".join(word for each in written for word in each["text"].split())
    assert all(name.replace(" ", "") in letters for name in names)
    assert all(0 < each["left"] < each["right"] < picture.width for each in written)
    assert max(each["y"] for each in written) < picture.height - 40
    figures = min(each["left"] for each in written if each["text"].isdigit())
    assert all(each["right"] < figures for each in written if each["text"].startswith("WW"))


def test_it_wears_the_clubs_colour_and_logo(phone):
    plain, _written = draw(phone, RESULT)
    assert (plain.size, plain.getpixel((5, 5))[:3]) == ((1080, 1080), (0x14, 0x62, 0x4A))
    Image.new("RGB", (64, 64), "#ff00ff").save(logo := io.BytesIO(), "PNG")
    dress = """(src) => {
      document.documentElement.style.setProperty("--brand", "#1f4e9c");
      const logo = Object.assign(new Image(), { className: "logo", src });
      document.querySelector("#bar").append(logo);
      return logo.decode();
    }"""
    phone.evaluate(dress, "data:image/png;base64," + base64.b64encode(logo.getvalue()).decode())
    picture, _written = draw(phone, RESULT | {"footer": ""})
    assert picture.getpixel((5, 5))[:3] == (0x1F, 0x4E, 0x9C)
    assert (255, 0, 255, 255) in [picture.getpixel((540, y)) for y in range(300)]


def test_it_is_shared_where_that_exists_and_saved_elsewhere(phone):
    phone.context.set_offline(True)
    phone.evaluate("navigator.canShare = () => false")
    with phone.expect_download() as saving:
        phone.evaluate(SHARE, RESULT)
    assert saving.value.suggested_filename == "doble-nueve.png"
    assert Image.open(saving.value.path()).size == (1080, 1080)

    phone.evaluate("""() => {
      navigator.canShare = () => true;
      navigator.share = async ({ files }) => {
        window.shared = files.map((file) => file.type);
        throw new DOMException("", "AbortError");
      };
      URL.createObjectURL = () => { throw new Error("saved after the player said no"); };
    }""")
    phone.evaluate(SHARE, RESULT)
    assert phone.evaluate("shared") == ["image/png"]
