"""Where the program's own files lie, in a checkout or installed, and which build they make."""

import hashlib
import os
from importlib import metadata
from pathlib import Path

from tournaments.project.catalogs import compile_stale

ROOT = Path(__file__).resolve().parents[2]
APPS = [ROOT / "scoring", ROOT / "tournaments"]
# A wheel carries templates and static files inside the package; see build_hook.py.
_BUNDLE = ROOT / "tournaments" / "bundled"
IS_CHECKOUT = not _BUNDLE.is_dir()
TEMPLATES = (ROOT if IS_CHECKOUT else _BUNDLE) / "templates"
STATIC = (ROOT if IS_CHECKOUT else _BUNDLE) / "static"
VERSION = "0.2.0"


def prepare() -> None:
    """What must happen before Django starts."""
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "tournaments.project.settings")
    if IS_CHECKOUT:
        compile_stale(APPS)


def fingerprint() -> str:
    """The same on every server that runs the same code, and different after any upgrade."""
    digest = hashlib.sha256()
    for library in ("django", "django-htmx", "django-ninja", "django-tables2"):
        digest.update(metadata.version(library).encode())
    sources = [path for app in APPS for path in app.rglob("*.p[yo]")]
    for path in sorted([*sources, *TEMPLATES.rglob("*.*"), *STATIC.rglob("*.*")]):
        if path.is_file():
            digest.update(path.name.encode() + path.read_bytes())
    return digest.hexdigest()[:10]
