"""A page as the printer gets it."""

import os
import re
from contextlib import closing

import pypdfium2
import zxingcpp

from tests.browser.helpers import PICTURES

MARGIN = 12 / 25.4 * 72


def squeezed(text):
    """Without the spaces and hyphens, where lines may break."""
    return re.sub(r"[-\s\ufffe\x02]+", "", text)


class Printout:
    def __init__(self, page, format="A4"):
        self.pdf = page.pdf(format=format)
        self.texts = []
        with closing(pypdfium2.PdfDocument(self.pdf)) as document:
            for sheet in document:
                text, (width, height) = sheet.get_textpage(), sheet.get_size()
                self.texts.append(squeezed(text.get_text_range()))
                for left, bottom, right, top in map(text.get_rect, range(text.count_rects())):
                    assert min(left, bottom, width - right, height - top) > MARGIN - 2, page.url
            if (folder := os.environ.get("LOOK")) and format == "A4":
                document[0].render(scale=0.9).to_pil().save(f"{folder}/{next(PICTURES):03}p.png")
        assert all(self.texts), f"{page.url} has a blank page"

    def assert_whole(self, page, selector):
        """The words of each such element stand together on one page."""
        wanted = {squeezed(text) for text in page.locator(selector).all_text_contents()}
        assert wanted, f"{page.url} has no {selector}"
        cut = [text for text in wanted if not any(text in sheet for sheet in self.texts)]
        assert not cut, (page.url, cut[0], self.texts[0][:600])

    def assert_each_page_says(self, *phrases):
        """Those, and its own number."""
        for number, text in enumerate(self.texts, 1):
            for phrase in (*phrases, f"Página {number} de {len(self.texts)}"):
                assert squeezed(phrase) in text, (number, phrase, text[:300])

    def pictures(self, **options):
        with closing(pypdfium2.PdfDocument(self.pdf)) as document:
            yield from (sheet.render(**options).to_pil() for sheet in document)

    def codes(self):
        pictures = self.pictures(scale=2.5, grayscale=True)
        return [code.text for picture in pictures for code in zxingcpp.read_barcodes(picture)]
