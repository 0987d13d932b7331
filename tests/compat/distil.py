"""Writes support.json from MDN's browser-compat-data (CC0): `python -m tests.compat.distil DATA`.

DATA is the data.json of the package @mdn/browser-compat-data.
"""

import json
import sys
from pathlib import Path

SUPPORT = Path(__file__).with_name("support.json")
FOR_STYLES = {"chrome_android": 83, "safari_ios": 13}
# static/too-old.js lets the scripts run from these on.
FOR_SCRIPTS = {"chrome_android": 76, "safari_ios": 13}
# Members of rarer interfaces are left out, since their names are often ours too.
INTERFACES = """
    AbortController AbortSignal Blob Crypto CSS Document DocumentFragment DOMTokenList Element Event
    EventTarget FormData Headers History HTMLButtonElement HTMLDetailsElement HTMLDialogElement
    HTMLElement HTMLFormElement HTMLInputElement HTMLSelectElement KeyboardEvent Location Navigator
    Node Performance Request Response SubmitEvent URL URLSearchParams Window
    Array Error JSON Map Math Number Object Promise RegExp Set String
"""


def number(version):
    return float(version.lstrip("≤").replace("preview", "inf"))


def is_old(feature, browsers):
    def has(browser, version):
        support = feature["__compat"]["support"].get(browser, [])
        return any(
            way["version_added"]
            and number(way["version_added"]) <= version < number(way.get("version_removed", "inf"))
            and not way.keys() & {"flags", "prefix", "alternative_name"}
            for way in (support if isinstance(support, list) else [support])
        )

    return all(has(*each) for each in browsers.items())


def named(features, browsers, *, old):
    """Names with an underscore describe a behaviour, and are not written in code."""
    return {
        name.removesuffix("_static")
        for name, feature in features.items()
        if "_" not in name.removesuffix("_static")
        and "__compat" in feature
        and is_old(feature, browsers) == old
    }


def distil(data):
    css, api = data["css"], data["api"] | data["javascript"]["builtins"]
    properties = named(css["properties"], FOR_STYLES, old=True)
    members = {
        name: named(api[name], FOR_SCRIPTS, old=False) - {name} for name in INTERFACES.split()
    }
    old_members = {
        member
        for name in named(api, FOR_SCRIPTS, old=True) & members.keys()
        for member in named(api[name], FOR_SCRIPTS, old=True)
    }
    return {
        "old properties": properties,
        "old selectors": named(css["selectors"], FOR_STYLES, old=True),
        "old at-rules": named(css["at-rules"], FOR_STYLES, old=True),
        "old media features": named(css["at-rules"]["media"], FOR_STYLES, old=True),
        "new values": {
            f"{name}:{value}"
            for name in properties
            for value in named(css["properties"][name], FOR_STYLES, old=False)
        },
        "new globals": named(api, FOR_SCRIPTS, old=False) | members["Window"],
        # A name that is old on one interface is known for new only after another's name.
        "new members": {
            f"{name}.{member}" if member in old_members else member
            for name in members
            for member in members[name]
        },
    }


if __name__ == "__main__":
    data = json.loads(Path(sys.argv[1]).read_text(encoding="utf-8"))
    lists = {title: " ".join(sorted(names)) for title, names in distil(data).items()}
    SUPPORT.write_text(json.dumps({"version": data["__meta"]["version"], **lists}, indent=1) + "\n")
