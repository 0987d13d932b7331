"""Reading a request's JSON, and saying in words what is wrong with it."""

import json
from collections import Counter
from collections.abc import Mapping
from typing import Any

from django.utils.translation import gettext as _

from scoring.errors import BadInput
from scoring.names import tidy

MAX_DEPTH = 20


def read_json(body: bytes) -> Any:
    too_deep = _("The JSON is nested too deeply: at most %(limit)d levels.") % {"limit": MAX_DEPTH}
    try:
        data = json.loads(body, object_pairs_hook=_without_repeats, parse_constant=_no_number)
    except json.JSONDecodeError as error:
        message = _("The body is not valid JSON: see line %(line)d, column %(column)d.")
        raise BadInput(message % {"line": error.lineno, "column": error.colno}) from None
    except UnicodeError:
        raise BadInput(_("The body must be JSON in UTF-8.")) from None
    except ValueError:
        raise BadInput(_("The body holds a number that cannot be used.")) from None
    except RecursionError:
        raise BadInput(too_deep) from None
    if not isinstance(data, dict | list):
        raise BadInput(_("The body must be a JSON object or list."))
    level: list[Any] = [data]
    for _depth in range(MAX_DEPTH):
        inside = (value.values() if isinstance(value, dict) else value for value in level)
        level = [item for items in inside for item in items if isinstance(item, dict | list)]
    if level:
        raise BadInput(too_deep)
    return data


def _no_number(name: str) -> None:
    raise ValueError(name)


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields = dict(pairs)
    if len(fields) < len(pairs):
        name = tidy(Counter(name for name, _value in pairs).most_common(1)[0][0][:60])
        raise BadInput(_("“%(field)s” is given twice.") % {"field": name}, name)
    return fields


def explain(errors: list[dict[str, Any]]) -> BadInput:
    """The first of pydantic's errors, with a field such as `sides[0][1]`."""
    error = errors[0]
    source, *path = error["loc"]
    if source == "body":
        path = path[1:]  # The first step is the name of the view's own parameter.
    if error["type"] != "extra_forbidden":
        # Where a field may take several types, pydantic adds the name of each to the path.
        path = [step for step in path if not _names_a_type(step)]
    steps = (f"[{step}]" if isinstance(step, int) else f".{tidy(step[:60])}" for step in path)
    field = "".join(steps).removeprefix(".")
    cause = _cause(error["type"], error.get("ctx", {}))
    if not field:
        return BadInput(_("The body: %(cause)s") % {"cause": cause})
    return BadInput(f"{field}: {cause}", field)


def _names_a_type(step: str | int) -> bool:
    return isinstance(step, str) and (
        "[" in step or "-" in step or step in ("str", "int", "float", "bool") or step[:1].isupper()
    )


def _cause(kind: str, context: Mapping[str, Any]) -> str:
    whole = _("must be a whole number.")
    number = _("must be a number.")
    truth = _("must be true or false.")
    mapping = _("must be an object.")
    sequence = _("must be a list.")
    causes = {
        "missing": _("is needed."),
        "extra_forbidden": _("is not a field of this request."),
        "int_type": whole,
        "int_parsing": whole,
        "float_type": number,
        "float_parsing": number,
        "bool_type": truth,
        "bool_parsing": truth,
        "string_type": _("must be text."),
        "string_unicode": _("holds a character that is not valid Unicode."),
        "list_type": sequence,
        "tuple_type": sequence,
        "dict_type": mapping,
        "model_type": mapping,
        "model_attributes_type": mapping,
        "greater_than": _("must be more than %(gt)s."),
        "greater_than_equal": _("must be at least %(ge)s."),
        "less_than": _("must be less than %(lt)s."),
        "less_than_equal": _("must be at most %(le)s."),
        "too_short": _("has too few items: the least is %(min_length)s."),
        "too_long": _("has too many items: the most is %(max_length)s."),
        "string_too_short": _("is too short: the least length is %(min_length)s."),
        "string_too_long": _("is too long: the greatest length is %(max_length)s."),
    }
    if kind in ("literal_error", "enum"):
        choices = context["expected"].replace(" or ", ", ")
        return _("must be one of %(choices)s.") % {"choices": choices}
    return causes.get(kind, _("is not a valid value.")) % context
