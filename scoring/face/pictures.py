"""Uploaded pictures into logos and photos. Only their pixels are kept."""

import io
from functools import lru_cache
from typing import IO, TYPE_CHECKING

from django.utils.translation import gettext as _

from scoring.errors import BadInput

# Each function imports Pillow, because most workers never need it.
if TYPE_CHECKING:
    from PIL import Image

MAX_BYTES = 8 * 1024 * 1024
MAX_MEGAPIXELS = 25
FORMATS = ("PNG", "JPEG", "WEBP", "GIF", "BMP")
LARGE = 512
# Twice what the bar shows, in few colours: it counts towards a phone's first visit.
SMALL, SMALL_COLOURS = 72, 32
# Large enough for handwriting, and small enough for a backup to hold a season's.
PHOTO, PHOTO_QUALITY = 1400, 50
PALE = 225
MARGINS = 20


def read_logo(file: IO[bytes]) -> bytes:
    """A PNG on a ground of its own, so that it can be seen on any colour."""
    from PIL import Image, ImageOps, ImageStat

    picture = _read(file, LARGE, "logo")
    alpha = picture.getchannel("A")
    if not (drawn := alpha.getbbox()):
        raise BadInput(_("This picture is blank."), "logo")
    if alpha.getextrema()[0] == 0:
        # A shape on no ground is cut out with a margin of its own.
        picture = picture.crop(drawn)
        picture = ImageOps.expand(picture, max(picture.size) // MARGINS)
        picture.thumbnail((LARGE, LARGE))
    is_pale = ImageStat.Stat(picture.convert("L"), picture.getchannel("A")).mean[0] > PALE
    ground = Image.new("RGBA", picture.size, "#26201a" if is_pale else "white")
    return _png(Image.alpha_composite(ground, picture), 256)


def read_photo(file: IO[bytes]) -> bytes:
    """Of a sheet of paper: a JPEG in greys."""
    from PIL import Image

    picture, jpeg = _read(file, PHOTO, "photo"), io.BytesIO()
    paper = Image.new("L", picture.size, "white")
    paper.paste(picture.convert("L"), mask=picture.getchannel("A"))
    paper.save(jpeg, "JPEG", quality=PHOTO_QUALITY, optimize=True)
    return jpeg.getvalue()


def _read(file: IO[bytes], size: int, field: str) -> "Image.Image":
    from PIL import Image

    if len(data := file.read(MAX_BYTES + 1)) > MAX_BYTES:
        message = _("The file is too large: at most %(size)s MB.") % {"size": MAX_BYTES >> 20}
        raise BadInput(message, field)
    try:
        return _upright(Image.open(io.BytesIO(data), formats=FORMATS), size, field)
    except (Image.DecompressionBombError, Image.DecompressionBombWarning) as error:
        raise _too_many_pixels(field) from error
    except (OSError, SyntaxError, ValueError) as error:
        message = _("This is not a picture that can be read here. Save it as PNG or JPEG.")
        raise BadInput(message, field) from error


# A whole hall asks for it at once.
@lru_cache(maxsize=8)
def small_copy(png: bytes) -> bytes:
    from PIL import Image

    picture = Image.open(io.BytesIO(png), formats=["PNG"]).convert("RGB")
    picture.thumbnail((SMALL * 2, SMALL))
    return _png(picture, SMALL_COLOURS)


def _upright(picture: "Image.Image", size: int, field: str) -> "Image.Image":
    from PIL import ImageOps

    # A JPEG can be read at a fraction of its size, so a phone's photograph is within the limit.
    picture.draft(None, (size, size))
    if picture.width * picture.height > MAX_MEGAPIXELS * 10**6:
        raise _too_many_pixels(field)
    picture = ImageOps.exif_transpose(picture)
    if picture.mode == "I;16":
        # Pillow would clip a scanner's greys to white.
        picture = picture.point(lambda grey: grey / 256)
    picture = picture.convert("RGBA")
    picture.thumbnail((size, size))
    return picture


def _too_many_pixels(field: str) -> BadInput:
    message = _("The picture is too large: at most %(size)s megapixels.")
    return BadInput(message % {"size": MAX_MEGAPIXELS}, field)


def _png(picture: "Image.Image", colours: int) -> bytes:
    plain, file = picture.convert("RGB").quantize(colours), io.BytesIO()
    plain.info.clear()
    plain.save(file, "PNG", optimize=True)
    return file.getvalue()
