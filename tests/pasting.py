"""Pasting a list, which is shown as it was read before anything is saved."""

from tests.no_script import buttons_of


def agreement_on(page):
    """What the button that agrees to the page's question about names would add to its form."""
    if page.status_code != 200 or 'id="names-question"' not in page.text:
        return {}
    button = next(each for each in buttons_of(page) if each.name in ("agreed", "confirmed"))
    marked = {box: sent[-1] for box, sent in button.boxes.items() if box.startswith("who-")}
    return marked | {button.name: button.value}


def paste(client, url, typed, **options):
    """Sends the form, and agrees to what it shows. A refusal is answered as it is."""
    page = client.post(url, typed, **options)
    agreement = agreement_on(page)
    return client.post(url, typed | agreement, **options) if agreement else page
