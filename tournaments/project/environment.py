"""What the settings read from the environment and the data folder."""

import os
import secrets
import tempfile
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit

import dj_database_url
from django.core.exceptions import ImproperlyConfigured
from platformdirs import user_data_path

from tournaments.install.addresses import LISTENING

# One connection for each of the front's threads, at most.
POOL = {"min_size": 2, "max_size": 11, "max_idle": 60, "timeout": 5}
LOOPBACK = ["localhost", "127.0.0.1", "[::1]"]


def data_folder() -> Path:
    chosen = os.environ.get("DOBLENUEVE_DATA")
    if chosen:
        return Path(chosen).expanduser().absolute()
    return user_data_path("doblenueve", appauthor=False)


def create_folder(folder: Path) -> None:
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)


def stored_secret_key(folder: Path) -> str:
    path = folder / "secret-key"
    if not path.exists() or not path.stat().st_size:
        create_folder(folder)
        # Written aside and then moved, so that nobody reads half a key.
        handle, draft = tempfile.mkstemp(dir=folder)
        with os.fdopen(handle, "w", encoding="ascii") as file:
            file.write(secrets.token_urlsafe(50))
        os.replace(draft, path)
    return path.read_text(encoding="utf-8").strip()


def public_url() -> str:
    """Scheme and host, with no slash at the end; empty if there is no public address."""
    url = os.environ.get("DOBLENUEVE_URL", "").strip().rstrip("/").lower()
    if not url:
        return ""
    try:
        parts = urlsplit(url)
        usable = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        usable = False
    if not usable or url != f"{parts.scheme}://{parts.netloc}":
        raise ImproperlyConfigured(
            f"DOBLENUEVE_URL must be like https://domino.example.org, with no path; it is {url}"
        )
    return url


def allowed_hosts(url: str) -> list[str]:
    hosts = os.environ.get("DOBLENUEVE_HOSTS", "").replace(",", " ").split()
    if host := urlsplit(url).hostname:
        hosts.append(f"[{host}]" if ":" in host else host)
    return [*LOOPBACK, *hosts]


def database(folder: Path) -> dict[str, Any]:
    if url := os.environ.get("DATABASE_URL"):
        if not url.startswith(("postgres://", "postgresql://")):
            raise ImproperlyConfigured("DATABASE_URL must be like postgres://user@host/name")
        try:
            found: dict[str, Any] = dict(
                dj_database_url.parse(url, conn_max_age=600, conn_health_checks=True)
            )
        except ValueError as error:
            raise ImproperlyConfigured(f"DATABASE_URL cannot be read: {error}") from None
        # PgBouncer may give each query another connection, which lacks the cursor.
        found["DISABLE_SERVER_SIDE_CURSORS"] = os.environ.get("DOBLENUEVE_PGBOUNCER") == "yes"
        # Only for a server's workers: a pool would hide from a command why it cannot connect.
        if LISTENING in os.environ:
            found |= {"CONN_MAX_AGE": 0, "OPTIONS": {"pool": POOL, **found.get("OPTIONS", {})}}
        return found
    return {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": folder / "doblenueve.sqlite3",
        "CONN_MAX_AGE": 600,
        "OPTIONS": {
            "transaction_mode": "IMMEDIATE",
            "timeout": 30,
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
        },
    }


def mail(public: str) -> dict[str, Any]:
    """Django's mail settings; none if no mail is to be sent."""
    if not (url := os.environ.get("DOBLENUEVE_MAIL")):
        return {}
    try:
        parts = urlsplit(url)
        port = parts.port or {"smtp": 25, "smtp+tls": 587, "smtps": 465}[parts.scheme]
    except (KeyError, ValueError):
        port = None
    if not (port and parts.hostname and public and parts.scheme in ("smtp", "smtp+tls", "smtps")):
        raise ImproperlyConfigured(
            "DOBLENUEVE_MAIL must be like smtp+tls://user:password@host, and needs DOBLENUEVE_URL"
        )
    return {
        "EMAIL_HOST": parts.hostname,
        "EMAIL_PORT": port,
        "EMAIL_HOST_USER": unquote(parts.username or ""),
        "EMAIL_HOST_PASSWORD": unquote(parts.password or ""),
        "EMAIL_USE_TLS": parts.scheme == "smtp+tls",
        "EMAIL_USE_SSL": parts.scheme == "smtps",
        "EMAIL_TIMEOUT": 10,
        "DEFAULT_FROM_EMAIL": os.environ.get("DOBLENUEVE_MAIL_FROM")
        or f"doblenueve@{urlsplit(public).hostname}",
    }
