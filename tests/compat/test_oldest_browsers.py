"""Scripts, styles and templates use nothing that Chromium 83 or iOS 13 lacks."""

import re

import pytest

from tests.compat import scripts, styles
from tournaments.project.program import ROOT

STATIC = ROOT / "static"
# Names that were looked at: each is the script's own or htmx's, or is used only where it exists.
EXCUSED = {
    "desk-queue.js": {"cause"},
    "forms.js": {"timeout"},
    "htmx.min.js": {"isError", "moveBefore", "show", "startViewTransition", "timeout"},
    "idiomorph.min.js": {"moveBefore"},
    "outbox.js": {"number"},
    "pad.js": {"number", "reason"},
    "pad-keys.js": {"number", "reason"},
    **{
        f"pad-{part}.js": {"number"} for part in ("draft", "fields", "screen", "sending", "verdict")
    },
    "result-picture.js": {"fileName", "restore"},
}


def named(path):
    return path.name


@pytest.mark.parametrize("path", sorted(STATIC.rglob("*.js")), ids=named)
def test_a_script_is_old_enough(path):
    assert scripts.too_new(path.read_text(encoding="utf-8")) == EXCUSED.get(path.name, set())


@pytest.mark.parametrize("path", sorted(STATIC.rglob("*.css")), ids=named)
def test_a_stylesheet_is_old_enough(path):
    assert styles.too_new(path.read_text(encoding="utf-8")) == set()


def test_templates_use_no_new_element_and_no_script_from_elsewhere():
    paths = (ROOT / "templates").rglob("*.html")
    html = "".join(path.read_text(encoding="utf-8") for path in paths)
    loaded = re.findall(r"<script[^>]*static '([^']+)'", html)

    assert re.findall(r"<dialog|<search|\spopover\w*[\s=>]|importmap|htmx_script", html) == []
    assert len(loaded) == html.count("<script")
    assert [name for name in loaded if not (STATIC / name).is_file()] == []


@pytest.mark.parametrize(
    "source",
    [
        *("a?.b", "a?.()", "a?.[0]", "a ?? b", "a ||= b", "`${a ?? b}`", "a = 1n", "a = (;"),
        *("class A { b = 1 }", "class A { #b() {} }", "await a", "/(?<=a)b/", "/a/d"),
        *("a.at(-1)", "a.replaceAll(b, c)", "a.findLast(b)", "Object.hasOwn(a, b)"),
        *("a.replaceChildren()", "a.requestSubmit()", "a.showModal()", "a.inert = true"),
        *("event.submitter", "({ submitter }) => 0", "a.style.translate = b"),
        *("structuredClone(a)", "new ResizeObserver(a)", "AbortSignal.timeout(1)"),
        *("navigator.wakeLock.request()", "a.matches(':is(b, c)')"),
    ],
)
def test_a_script_that_is_too_new_is_found(source):
    assert scripts.too_new(source)


@pytest.mark.parametrize(
    "source",
    [
        *(":is(a, b) {}", "a:has(b) {}", "a:hover, a:focus-visible {}", "a:not(b, c) {}"),
        *("a { inset: 0 }", "a { margin-inline: 0 }", "a { aspect-ratio: 1 }", "a { b { } }"),
        *("a { width: clamp(1px, 2vw, 3px) }", "a { height: 100dvh }", "a { overflow: clip }"),
        *("a { display: flex; gap: 1px }", "a { align-items: end }", "a { content: 'b' / '' }"),
        *("@layer a {}", "@media (width > 1px) {}", "@media print { a { rotate: 1deg } }"),
    ],
)
def test_a_style_that_is_too_new_is_found(source):
    assert styles.too_new(source)
