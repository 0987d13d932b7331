"""Pictures and documents to upload."""

import io

from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image


def a_picture(picture=None, format="PNG", **options):
    file = io.BytesIO()
    (picture or Image.new("RGB", (60, 40), "red")).save(file, format, **options)
    return SimpleUploadedFile(f"logo.{format.lower()}", file.getvalue())


def a_pdf(colour="red"):
    return a_picture(Image.new("RGB", (60, 40), colour), "PDF")
