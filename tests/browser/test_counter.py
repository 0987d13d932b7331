"""The phone's counter and the Python engine must agree."""

import json
from dataclasses import fields

import pytest

from scoring.engine.codec import LATER_OPTIONS
from scoring.engine.hand import Entry
from scoring.engine.presets import PRESETS
from scoring.engine.rules import CHOICES, FOUL_EFFECTS, Bonus, Foul, Rules
from scoring.presenters.counter import rules_data
from tests.browser.counter_cases import case
from tournaments.project.program import ROOT

GAMES = 10_000
SOURCE = (ROOT / "static" / "counter.js").read_text("utf-8")
OPTIONS = [
    f"{within}{field.name}"
    for within, kind in (("", Rules), ("bonuses.", Bonus), ("fouls.", Foul))
    for field in fields(kind)
]
VALUES = {**CHOICES, "fouls.effect": FOUL_EFFECTS}

LOAD = """async (source) => {
  const file = new Blob([source], { type: "text/javascript" });
  window.counter = await import(URL.createObjectURL(file));
}"""
PLAY = """(cases) => {
  const { corrected, count, declines, judge, seatsToCount } = counter;
  const standing = (s) => s.stuck ? "stuck" : [
    s.rows.map((row) => [row.winner, row.points, row.brokeRun]),
    s.totals, s.needs, s.openingSide, s.openingSeat, s.finished, s.winner, s.pollona,
  ];
  return JSON.stringify(JSON.parse(cases).map(({ saved, entries, correction }) => {
    if (declines(saved.rules)) return null;
    const game = { ...saved, hands: [] };
    const verdicts = entries.map((entry) => {
      const verdict = judge(game, entry);
      if (verdict.refused) return [verdict.refused, verdict.ask, verdict.asWritten];
      game.hands.push({ entry });
      return [verdict.counted, verdict.doubt, verdict.ends, standing(count(game))];
    });
    const outs = [null, 1, 2, 3, 4].slice(0, saved.rules.players + 1);
    const seats = outs.map((out) => seatsToCount(saved.rules, out));
    const mended = corrected(saved, ...correction);
    return [seats, verdicts, standing(count(saved)), standing(count(mended))];
  }));
}"""


@pytest.fixture(scope="module")
def cases():
    return [case(seed) for seed in range(GAMES)]


@pytest.fixture
def blank(browser):
    page = browser.new_page()
    page.evaluate(LOAD, SOURCE)
    yield page
    page.close()


def answers(page, cases):
    return json.loads(page.evaluate(PLAY, json.dumps([given for given, _expected in cases])))


def values_of(rules, option):
    kind, _dot, key = option.rpartition(".")
    return [each[key] for each in rules[kind]] if kind else [(LATER_OPTIONS | rules)[key]]


def holds(table, option, value):
    return option in table and (table[option] is None or value in table[option])


def test_ten_thousand_games_score_alike(blank, cases):
    declined = blank.evaluate("counter.DECLINED")
    for seed, answer in enumerate(answers(blank, cases)):
        given, expected = cases[seed]
        rules = given["saved"]["rules"]
        left = any(holds(declined, o, value) for o in declined for value in values_of(rules, o))
        assert answer == (None if left else expected), (seed, given)

    # The games must vary all that the engine has, so that nothing new goes untried.
    played = [given["saved"]["rules"] for given, _expected in cases]
    for option in OPTIONS:
        tried = {str(value) for rules in played for value in values_of(rules, option)}
        assert len(tried) > 1, f"vary {option} in counter_cases.py"
        assert tried >= set(map(str, VALUES.get(option, ()))), option
    assert all(rules_data(preset) in played for preset in PRESETS.values())
    every_preset = [rules_data(preset) for preset in PRESETS.values()]
    assert not any(blank.evaluate("(all) => all.map(counter.declines)", every_preset))
    entered = {key for given, _expected in cases for entry in given["entries"] for key in entry}
    assert entered == {field.name for field in fields(Entry)}

    for right, wrong in [
        ("best >= rules.target", "best > rules.target"),
        ("second <= 0", "second === 0"),
        ("gain >= rules.target", "gain > rules.target"),
        ("opener || state.openingSeat : closer", "opener : closer"),
        ("opener: now.opener", "opener: was.opener"),
        ("Math.ceil(pips / 10)", "Math.floor(pips / 10) + 1"),
        ("ofItsSide(seat) || firstFrom(seat)", "firstFrom(seat)"),
        ("brokeRun ? 0 : total + points[at]", "total + points[at]"),
        ("totals[side - 1] < lead", "totals[side - 1] <= 0"),
    ]:
        assert SOURCE.count(right) == 1
        blank.evaluate(LOAD, SOURCE.replace(right, wrong))
        batches = (cases[at : at + 500] for at in range(0, GAMES, 500))
        assert any(
            answer not in (None, expected)
            for batch in batches
            for answer, (_given, expected) in zip(answers(blank, batch), batch, strict=True)
        ), f"the games would not notice `{wrong}`"


def test_every_option_is_counted_or_openly_declined(blank):
    known, declined = blank.evaluate("[counter.KNOWN, counter.DECLINED]")
    assert set(known) | set(declined) == set(OPTIONS)
    for option, values in VALUES.items():
        for value in values:
            assert holds(known, option, value) != holds(declined, option, value), (option, value)
            assert known.get(option, ()) is not None, f"list the values of {option}"


def test_rules_from_a_later_release_are_declined(blank):
    rules = rules_data(PRESETS["dominican"])
    later = [
        rules,
        rules | {"tie": "coin"},
        rules | {"fives_and_threes": True},
        rules | {"bonuses": [rules["bonuses"][0] | {"once": True}]},
    ]
    said = blank.evaluate("(all) => all.map(counter.declines)", later)
    assert said == ["", "tie", "fives_and_threes", "bonuses.once"]
