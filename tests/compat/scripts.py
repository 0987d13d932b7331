"""Finds what in a script is too new for the oldest browsers."""

import re

import tree_sitter_javascript
from tree_sitter import Language, Parser

from tests.compat.support import NAMES

PARSER = Parser(Language(tree_sitter_javascript.language()))
NEW_SYNTAX = {
    *("?.", "optional_chain", "??", "??=", "||=", "&&="),
    *("field_definition", "private_property_identifier", "class_static_block", "decorator"),
    *("namespace_export", "import_attribute", "using_declaration", "ERROR"),
}
NEW_IN_TEXT = {
    "number": r"n$",
    "regex_pattern": r"\(\?<[=!]|\(\?[ims-]+:",
    "regex_flags": r"[dv]",
    "string_fragment": r":(is|where|has)\(|:(focus-visible|modal)\b",
}
# The data lists these under CSS, or under an interface whose other names are old.
NEW_STYLES = {"translate", "rotate", "scale", "inset", "aspectRatio"}


def too_new(source):
    nodes = list(_walk(PARSER.parse(source.encode()).root_node))
    # `"wakeLock" in navigator` shows that the script does without it.
    asked = {
        _text(node.prev_sibling).strip("\"'")
        for node in nodes
        if node.type == "in" and node.prev_sibling.type == "string"
    }
    return {fault for node in nodes for fault in _faults(node)} - asked


def _faults(node):
    if node.type in NEW_SYNTAX or node.is_missing:
        yield f"{_text(node)[:40]} on line {node.start_point.row + 1}"
    elif node.type in NEW_IN_TEXT:
        if re.search(NEW_IN_TEXT[node.type], _text(node)):
            yield _text(node)
    elif node.type == "await":
        if not _is_in_function(node):
            yield "await outside a function"
    elif node.type == "identifier":
        if _text(node) in NAMES["new globals"]:
            yield _text(node)
    elif node.type == "shorthand_property_identifier_pattern":
        yield from {_text(node)} & NAMES["new members"]
    elif node.type == "member_expression":
        owner, name = (_text(node.child_by_field_name(part)) for part in ("object", "property"))
        yield from {name, f"{owner}.{name}"} & NAMES["new members"]
        if owner.endswith(".style") and name in NEW_STYLES:
            yield f"style.{name}"


def _is_in_function(node):
    while node := node.parent:
        if "function" in node.type or node.type == "method_definition":
            return True
    return False


def _walk(node):
    yield node
    for child in node.children:
        yield from _walk(child)


def _text(node):
    return node.text.decode()
