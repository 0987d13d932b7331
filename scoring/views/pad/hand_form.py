"""One hand as it is typed on the pad, and what the rules make of it."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from scoring.digest import digest
from scoring.engine.codec import read_entry
from scoring.engine.game import play, points_as_written
from scoring.engine.hand import Claim, Entry
from scoring.engine.notes import Refused
from scoring.engine.unusual import unusual
from scoring.services.hands import line_at
from scoring.views.pad.forms import ChangeForm, SumField
from scoring.views.pad.table import Table
from scoring.wording import extra_label

# How many times one extra is offered for one side; a hand that has more keeps them.
USUAL_CLAIMS = 3


@dataclass(frozen=True)
class Verdict:
    """What saving would do. `ask` is the field that must be filled first."""

    sentence: str
    refused: bool = False
    ask: str = ""
    doubt: str = ""
    ends_game: bool = False
    as_written: Entry | None = None


class HandForm(ChangeForm):
    """For the next hand, or to correct hand `number`."""

    mode = forms.ChoiceField(choices=[("points", "points"), ("pips", "pips")], initial="points")
    # The pad's script has asked about an unusual hand already.
    sure = forms.BooleanField(required=False)

    def __init__(self, table: Table, data: Any = None, number: int | None = None) -> None:
        saved = read_entry(line_at(table.sheet, number).entry) if number is not None else None
        if data is not None:
            # What is left in the other tab is no part of this hand, and must not block it.
            unused = ("points", "winner") if data.get("mode") == "pips" else ("pips_", "ending")
            data = {name: value for name, value in data.items() if not name.startswith(unused)}
        super().__init__(table, data)
        self.number = number
        self.state = table.sheet.state(table.rules, number - 1) if number else table.state
        self.verdict: Verdict | None = None
        self._add_fields(saved)
        if saved:
            self.initial = self._as_typed(saved)
        elif table.sheet.lines and "ending" in table.sheet.lines[-1].entry:
            self.initial = {"mode": "pips"}

    def _add_fields(self, saved: Entry | None) -> None:
        seats = self.table.seats
        sides = [(column.side, column.name) for column in self.table.columns]
        self.fields["winner"] = forms.ChoiceField(choices=[*sides, ("void", "")], required=False)
        self.fields["points"] = SumField(label=_("Points"), required=False)
        self.fields["points"].widget.attrs["placeholder"] = "0"
        self.fields["ending"] = forms.ChoiceField(choices=[*seats, ("tranque", "")], required=False)
        for seat, name in seats:
            self.fields[f"pips_{seat}"] = SumField(label=name, required=False)
        for role, question in (("opener", _("Who opened?")), ("closer", _("Who closed?"))):
            self.fields[role] = forms.TypedChoiceField(
                label=question, choices=seats, coerce=int, empty_value=None, required=False
            )
        once_a_hand = [bonus.name for bonus in self.table.rules.bonuses if bonus.with_last_tile]
        for field, kind, claim in self._claims():
            most = max(USUAL_CLAIMS, getattr(saved, kind).count(claim) if saved else 0)
            times = [(n, f"× {n}") for n in range(1, most + 1)]
            if kind == "bonuses" and claim.name in once_a_hand:
                times = [(1, _("Yes"))]
            self.fields[field] = forms.TypedChoiceField(
                label=self.table.lineup.sides[claim.side - 1],
                choices=[("", _("No")), *times],
                coerce=int,
                required=False,
            )

    def _claims(self) -> Iterator[tuple[str, str, Claim]]:
        for kind in ("bonuses", "fouls"):
            for index, extra in enumerate(getattr(self.table.rules, kind)):
                for column in self.table.columns:
                    yield f"{kind}_{index}_{column.side}", kind, Claim(extra.name, column.side)

    def _as_typed(self, entry: Entry) -> dict[str, Any]:
        typed: dict[str, Any] = {"opener": entry.opener, "closer": entry.closer}
        for field, kind, claim in self._claims():
            typed[field] = getattr(entry, kind).count(claim) or ""
        if entry.ending:
            pips = {f"pips_{seat}": pips for seat, pips in enumerate(entry.pips, 1)}
            return typed | pips | {"mode": "pips", "ending": str(entry.out or "tranque")}
        points = entry.points if entry.winner else None
        return typed | {"winner": str(entry.winner or "void"), "points": points}

    def clean(self) -> None:
        if self.errors:
            return
        data = self.cleaned_data
        claims: dict[str, Any] = {"bonuses": (), "fouls": ()}
        for field, kind, claim in self._claims():
            claims[kind] += (claim,) * (data[field] or 0)
        how = self._as_pips(data) if data["mode"] == "pips" else self._as_points(data)
        self.entry = Entry(opener=data["opener"], closer=data["closer"], **how | claims)

    def _as_points(self, data: dict[str, Any]) -> dict[str, Any]:
        if data["winner"] == "void":
            if data["points"]:
                raise _missing("points", _("A void hand has no points. Erase them, or tap a side."))
            return {}
        if data["points"] is None and self.table.rules.pays == "one":
            data["points"] = 1
        if data["points"] is None:
            raise _missing("points", _("Type the points of the hand."))
        if not data["winner"]:
            raise _missing("winner", _("Now tap who won the hand."))
        return {"winner": int(data["winner"]), "points": data["points"]}

    def _as_pips(self, data: dict[str, Any]) -> dict[str, Any]:
        out = int(data["ending"]) if data["ending"].isdigit() else None
        if not data["ending"]:
            raise _missing("ending", _("Tap Dominó by whoever went out, or Tranque."))
        pips = []
        for seat, name in self.table.seats:
            if (left := data[f"pips_{seat}"]) is None and seat in self.table.rules.seats_to_count(
                out
            ):
                message = _("Type the pips that %(name)s has left.") % {"name": name}
                raise _missing(f"pips_{seat}", message)
            pips.append(left or 0 if seat == out else left)
        return {"ending": "domino" if out else "tranque", "out": out, "pips": tuple(pips)}

    def judge(self) -> Verdict:
        """Of a valid form, against the sheet as it is now."""
        try:
            after = play(self.state, self.entry)
        except Refused as refused:
            ask = refused.field if refused.field in ("opener", "closer") else ""
            written = points_as_written(self.state, self.entry)
            sentence = self.table.say(refused.note)
            self.verdict = Verdict(sentence, refused=True, ask=ask, as_written=written)
        else:
            doubt = unusual(self.state, after.awards[-1])
            self.verdict = Verdict(
                self.table.say(after.awards[-1].reason),
                doubt=self.table.say(doubt) if doubt else "",
                ends_game=after.finished,
            )
        return self.verdict

    def entry_to_save(self) -> Entry | None:
        """None while the user has something to mend or to confirm."""
        if not self.is_current:
            return self.entry  # The service knows a repeat from a clash.
        verdict = self.judge()
        if verdict.as_written and self.cleaned_data["confirmed"] == digest(verdict.as_written):
            return verdict.as_written
        if verdict.refused:
            self.add_error(verdict.ask or None, verdict.sentence)
            return None
        doubt = "" if self.cleaned_data["sure"] else verdict.doubt
        if doubt and not self.is_confirmed(doubt, self.entry):
            return None
        return self.entry

    # What the template lays out.

    @property
    def offer(self) -> tuple[str, str] | None:
        """The points as written, and the digest that accepts them."""
        written = self.verdict.as_written if self.verdict and self.errors else None
        if written is None or self.cleaned_data["confirmed"] == digest(written):
            return None
        return self.table.say(play(self.state, written).awards[-1].reason), digest(written)

    @property
    def pips_fields(self) -> list[tuple[str, forms.BoundField]]:
        return [(str(seat), self[f"pips_{seat}"]) for seat, _name in self.table.seats]

    @property
    def questions(self) -> list[tuple[forms.BoundField, bool]]:
        """Opener and closer, and whether each is shown beside the hand or under “More”."""
        rules = self.table.rules
        closer_counts = rules.tranque == "closer-vs-next" or rules.tie == "closer"
        asked = self.verdict.ask if self.verdict else ""
        return [
            (self[role], role == asked or bool(self[role].value()))
            for role in ("opener", "closer")
            if role == "opener" or closer_counts or self[role].value()
        ]

    @property
    def extras(self) -> list[tuple[str, list[forms.BoundField]]]:
        groups: dict[str, list[forms.BoundField]] = {}
        for field, kind, claim in self._claims():
            label = extra_label(claim.name)
            if kind == "fouls":
                label = _("Foul: %(name)s") % {"name": label}
            groups.setdefault(label, []).append(self[field])
        return list(groups.items())

    @property
    def uses_more(self) -> bool:
        claimed = any(self[field].value() for field, _kind, _claim in self._claims())
        return claimed or self["winner"].value() == "void"


def _missing(field: str, message: str) -> ValidationError:
    return ValidationError({field: ValidationError(message, code="missing")})
