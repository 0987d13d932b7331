"""Pressing Undo, and seeing that all is as it was."""

import io
import json
import re

from tournaments.exports import archive


def undo_buttons(page):
    return re.findall(r'action="(/clubs/\w+/history/\d+/undo/)"', page.text)


def offered(client, club):
    """The addresses of the history's Undo buttons, the latest first."""
    url = f"/clubs/{club.pk}/history/"
    # The first visit shows any messages that wait, with buttons of their own.
    client.get(url)
    return undo_buttons(client.get(url))


def undo(client, url):
    """The words of the page that follows."""
    return client.post(url, follow=True).text


def exported(club):
    archive.write_club(club, file := io.BytesIO())
    return file.getvalue()


def facts(club):
    """All that an export holds but the history, the numbers of rows, and revisions."""
    tables = json.loads(exported(club))["tables"]
    for row in tables["games"]["rows"]:
        del row[tables["games"]["fields"].index("revision")]
    return {
        name: sorted(str(row[archive.PARTS[name].numbered :]) for row in table["rows"])
        for name, table in tables.items()
        if name != "history"
    }
