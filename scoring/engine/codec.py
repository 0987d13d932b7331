"""Rules, hands and awards to and from JSON values. Reading is strict, and raises `Refused`."""

from collections.abc import Collection
from dataclasses import asdict, fields, replace
from typing import Any

from scoring.engine.checks import MAX_CLAIMS
from scoring.engine.hand import Award, Claim, Entry
from scoring.engine.notes import Note, check_choice, quoted, refusal, shown
from scoring.engine.presets import PRESETS
from scoring.engine.rules import MAX_EXTRAS, Bonus, Foul, Rules

Json = dict[str, Any]
# The options that 0.1.0 did not have, with the values that it played by.
LATER_OPTIONS = {"pays": "pips", "in_a_row": False}


def read_object(
    data: object, field: str, known: Collection[str], required: Collection[str] = ()
) -> Json:
    """An unknown key is refused, since it is most often a known one misspelt."""
    if not isinstance(data, dict):
        raise refusal("not-an-object", field, field=field, value=shown(data))
    for key in data:
        if key not in known:
            raise refusal("unknown-key", field, value=shown(key), choices=", ".join(known))
    for key in required:
        if data.get(key) is None:
            raise refusal("missing", key, field=key)
    return dict(data)


def read_list(data: object, field: str, most: int) -> list[Any]:
    if not isinstance(data, list | tuple):
        raise refusal("not-a-list", field, field=field, value=shown(data))
    if len(data) > most:
        raise refusal("too-many", field, field=field, most=most)
    return list(data)


def _keys(kind: type) -> list[str]:
    return [field.name for field in fields(kind)]


def _read_objects(data: object, field: str, kind: type, most: int, *required: str) -> list[Json]:
    return [
        read_object(each, field, _keys(kind), required) for each in read_list(data, field, most)
    ]


def read_rules(data: object) -> Rules:
    """From a preset's name, or an object of a preset and the options that differ from it."""
    if isinstance(data, str):
        return _preset(data, "rules")
    options = read_object(data, "rules", _keys(Rules))
    preset = _preset(options.pop("preset", "cuban"), "preset")
    if "bonuses" in options:
        bonuses = _read_objects(options["bonuses"], "bonuses", Bonus, MAX_EXTRAS, "name")
        options["bonuses"] = tuple(Bonus(**bonus) for bonus in bonuses)
    if "fouls" in options:
        fouls = _read_objects(options["fouls"], "fouls", Foul, MAX_EXTRAS, "name", "points")
        options["fouls"] = tuple(Foul(**foul) for foul in fouls)
    if "premiums" in options:
        options["premiums"] = tuple(read_list(options["premiums"], "premiums", MAX_EXTRAS))
    if options.get("set") == 6:
        options.setdefault("draw", True)
    return replace(preset, **options)


def _preset(name: object, field: str) -> Rules:
    name = name.strip().lower() if isinstance(name, str) else name
    check_choice(name, field, tuple(PRESETS))
    return PRESETS[str(name)]


def _with_lists(values: Json) -> Json:
    """As JSON gives it back, so that a stored copy compares equal."""
    return {
        key: list(value) if isinstance(value, tuple) else value for key, value in values.items()
    }


def write_rules(rules: Rules) -> Json:
    """Every option, so that a stored copy never follows a later change of its preset.

    Rules that 0.1.0 could express are written as it wrote them.
    """
    written = _with_lists(asdict(rules))
    if _uses_later_options(rules) or _uses_later_options(PRESETS.get(rules.preset, rules)):
        return written
    return {option: value for option, value in written.items() if option not in LATER_OPTIONS}


def _uses_later_options(rules: Rules) -> bool:
    return any(getattr(rules, option) != value for option, value in LATER_OPTIONS.items())


def read_entry(data: object) -> Entry:
    """Reads the types. Whether the values fit the table is for `game.play` to say."""
    given = read_object(data, "hand", _keys(Entry))
    values = {key: value for key, value in given.items() if value is not None}
    if "ending" in values:
        check_choice(values["ending"], "ending", ("domino", "tranque"))
        read_object(values, "hand", values, required=["pips"])
    elif "winner" in values:
        read_object(values, "hand", values, required=["points"])
    elif "winner" not in given:
        raise (
            refusal("how-it-ended", "ending") if "pips" in values else refusal("who-won", "winner")
        )
    for key in ("out", "winner", "points", "opener", "closer"):
        if key in values:
            _check_whole(values[key], key)
    values["pips"] = tuple(read_list(values.get("pips", ()), "pips", MAX_CLAIMS))
    for pips in values["pips"]:
        if pips is not None:
            _check_whole(pips, "pips")
    for key in ("bonuses", "fouls"):
        claims = _read_objects(values.get(key, ()), key, Claim, MAX_CLAIMS, "name", "side")
        for claim in claims:
            _check_whole(claim["side"], "side")
        values[key] = tuple(Claim(shown(claim["name"]), claim["side"]) for claim in claims)
    return Entry(**values)


def _check_whole(value: object, field: str) -> None:
    if type(value) is not int:
        raise refusal("not-a-number", field, field=field, value=quoted(value))


def write_entry(entry: Entry) -> Json:
    written = {key: value for key, value in _with_lists(asdict(entry)).items() if value}
    if entry.ending is None:
        written["winner"] = entry.winner
    if entry.winner is not None:
        written["points"] = entry.points
    return written


def read_award(data: Json) -> Award:
    """From what `write_award` stored; never from a user."""
    return Award(
        data["winner"],
        tuple(data["points"]),
        _read_note(data["reason"]),
        data["opener"],
        data["counted"],
        bool(data.get("breaks_run")),
    )


def write_award(award: Award) -> Json:
    written = _with_lists(vars(award)) | {"reason": _write_note(award.reason)}
    if not award.breaks_run:
        del written["breaks_run"]
    return written


def _read_note(data: Json) -> Note:
    return Note(data["code"], data["values"], tuple(map(_read_note, data["more"])))


def _write_note(note: Note) -> Json:
    more = [_write_note(other) for other in note.more]
    return {"code": note.code, "values": dict(note.values), "more": more}
