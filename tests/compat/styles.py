"""Finds what in a stylesheet is too new for the oldest browsers, and has no fallback."""

import re

import tinycss2

from tests.compat.support import NAMES

# A page is only a little plainer without these.
HARMLESS = {
    *("accent-color", "cursor", "scroll-margin-top", "text-underline-offset", "text-wrap"),
    *("break-after: avoid", "break-before: avoid", "@page"),
}
OLD_FUNCTIONS = {
    *("attr", "calc", "counter", "cubic-bezier", "fit-content", "grayscale", "hsl", "hsla"),
    *("inset", "linear-gradient", "max", "min", "minmax", "repeat", "rgb", "rgba", "rotate"),
    *("radial-gradient", "scale", "translate", "translateX", "translateY", "url", "var"),
}
OLD_UNITS = {"ch", "cm", "deg", "em", "fr", "mm", "ms", "pt", "px", "rem", "s", "vh", "vw"}
# The data has these under a prefix, or by a name that is not what is written.
NEW_VALUES = r"(align|justify|place)-\w+: (start|end)$|content: .* / "
WITHOUT_FLEX_GAP = "not (inset: 0)"


def too_new(source):
    rules = list(_rules(tinycss2.parse_stylesheet(source, True, True)))
    with_margins = {
        selector.rpartition(" > ")[0]
        for within, rule in rules
        if within == WITHOUT_FLEX_GAP
        for selector in _selectors(rule)
    }
    faults = set()
    for _within, rule in rules:
        if rule.type == "at-rule":
            faults.update(_in_at_rule(rule))
        else:
            faults.update(_in_selectors(rule), _in_declarations(rule))
            if _has_flex_gap(rule):
                faults.update(f"gap in {each}" for each in set(_selectors(rule)) - with_margins)
    return faults - HARMLESS


def _rules(rules, within=""):
    for rule in rules:
        assert rule.type != "error", rule.message
        condition = _text(rule.prelude)
        if rule.type != "at-rule":
            yield within, rule
        # Only the browsers that have a feature read what asks for it.
        elif rule.at_keyword != "supports" or condition.startswith("not "):
            yield within, rule
            if rule.at_keyword in ("media", "supports", "keyframes"):
                yield from _rules(tinycss2.parse_rule_list(rule.content, True, True), condition)


def _in_at_rule(rule):
    if rule.at_keyword not in NAMES["old at-rules"]:
        yield f"@{rule.at_keyword}"
    if rule.at_keyword == "media":
        for query in re.findall(r"\((.*?)\)", _text(rule.prelude)):
            if re.sub(r"^(min|max)-|:.*", "", query) not in NAMES["old media features"]:
                yield query


def _in_selectors(rule):
    """A browser drops the whole rule for one selector that it does not know."""
    selectors = _selectors(rule)
    for selector in selectors:
        for name in re.findall(r":([a-z][\w-]*)", selector):
            is_only_a_ring = name == "focus-visible" and all(name in each for each in selectors)
            if name not in NAMES["old selectors"] and not is_only_a_ring:
                yield f":{name}"
        yield from re.findall(r":not\([^()]*[ ,>+~][^()]*\)", selector)


def _in_declarations(rule):
    """One may be new if an older one, or a prefixed one, comes before it."""
    earlier = set()
    for each in _contents(rule):
        if each.type != "declaration":
            yield f"nesting in {_text(rule.prelude)}"
            continue
        name = each.name
        if not earlier & {name, f"-webkit-{name}"}:
            if name.startswith("-") or name in NAMES["old properties"]:
                yield from _in_value(name, each.value)
                if re.match(NEW_VALUES, written := f"{name}: {_text(each.value)}"):
                    yield written
            else:
                yield name
        earlier.add(name)


def _in_value(name, tokens):
    for token in tokens:
        if token.type == "ident" and f"{name}:{token.value}" in NAMES["new values"]:
            yield f"{name}: {token.value}"
        elif token.type == "dimension" and token.unit not in OLD_UNITS:
            yield token.unit
        elif token.type == "function":
            if token.name not in OLD_FUNCTIONS:
                yield f"{token.name}()"
            yield from _in_value(name, token.arguments)


def _has_flex_gap(rule):
    """A rule that does not say that it is a grid, or columns, may be for a flex box."""
    values = {each.name: _text(each.value) for each in _contents(rule) if hasattr(each, "name")}
    is_safe = values.get("display") == "grid" or "column-width" in values
    return values.keys() & {"gap", "row-gap", "column-gap"} and not is_safe


def _contents(rule):
    return tinycss2.parse_blocks_contents(rule.content, True, True)


def _selectors(rule):
    return re.split(r",\s*(?![^(]*\))", _text(rule.prelude))


def _text(tokens):
    return tinycss2.serialize(tokens).strip()
