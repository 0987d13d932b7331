"""What the oldest browsers have and lack, as distil.py wrote it down."""

import json

from tests.compat.distil import SUPPORT

NAMES = {title: set(names.split()) for title, names in json.loads(SUPPORT.read_text()).items()}
