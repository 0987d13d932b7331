import re
from pathlib import Path

import pytest
from django.utils import translation

from scoring import engine
from scoring.engine.hand import Claim
from scoring.engine.presets import PRESETS
from scoring.engine.rules import Bonus, Foul
from scoring.errors import BadInput, Conflict
from scoring.wording import describe_rules, preset_label, refusing, say
from scoring.wording.sentences import REASONS, SENTENCES
from tests.scoring.engine.table import domino, game, rules, tranque, won

NAMES = {"sides": ["Nosotros", "Ellos"], "seats": ["Ana", "Eva", "Luis", "Raúl"]}


def test_reason_names_the_people_at_the_table_in_either_language():
    [award] = game(rules(), tranque(20, 4, 6, 41)).awards
    assert say(award.reason, **NAMES) == (
        "Tranque, and Eva has the fewest pips (4): 26 for Ellos, the opponents' pips."
    )
    with translation.override("es"):
        assert say(award.reason) == (
            "Tranque, y Jugador 2 es quien menos tiene (4): 26 para Lado 2, "
            "los puntos de los contrarios."
        )


def test_extras_continue_the_sentence():
    [award] = game(rules("puerto-rican"), won(1, 30, bonuses=(Claim("capicua", 1),))).awards
    assert say(award.reason, **NAMES) == (
        "30 for Nosotros; 100 more as the premium of hand 1; Capicúa, 100 more for Nosotros."
    )


@pytest.mark.parametrize("language", ["en", "es"])
def test_every_reason_can_be_said(language):
    house = {
        "double_first_hand": True,
        "bonus_must_fit": True,
        "premiums": (5,),
        "bonuses": (Bonus("a", 5), Bonus("b", 900)),
        "fouls": (Foul("a", 5), Foul("b", 5, "take")),
    }
    claims = (Claim("a", 1), Claim("b", 2))
    tie = tranque(5, 5, 9, 9, opener=1, closer=1)
    games = [
        game(rules(**house), won(1, 9, bonuses=claims, fouls=claims), won(None, 0)),
        game(rules(), domino(1, 0, 5, 6, 7), tranque(4, 5, 6, 7), tie),
        game(rules("dominican"), tranque(4, 5, 6, 7, closer=1), tie),
        game(rules("double-six"), tranque(4, 5, 6, 7), tie),
        game(rules("cuban-east"), tie),
        game(rules("jamaican"), won(1, 1), won(2, 1), won(1, 1), domino(2, 5, 0, 6, 7)),
    ]
    reasons = [award.reason for state in games for award in state.awards]
    assert {note.code for reason in reasons for note in (reason, *reason.more)} == set(REASONS)
    with translation.override(language):
        assert all(re.fullmatch(r"[^%.]+\.", say(reason)) for reason in reasons)


def test_every_code_that_the_engine_names_has_a_sentence():
    source = "".join(path.read_text("utf-8") for path in Path(engine.__file__).parent.glob("*.py"))
    codes = set(re.findall(r'(?:refusal|Note)\(\s*"([a-z-]+)"', source))
    assert "odd-tranque" in codes
    assert codes <= set(SENTENCES)


def test_refusal_names_only_those_who_must_count_again():
    with pytest.raises(BadInput) as caught, refusing(**NAMES):
        game(rules(), tranque(1, 30, 12, 1))
    assert caught.value.field == "pips"
    assert caught.value.message.startswith("Ana and Raúl cannot have 1 and 1 pips at once")


def test_hand_after_the_end_is_a_conflict():
    with pytest.raises(Conflict, match="ended with hand 1, won by Ellos"), refusing(**NAMES):
        game(rules(), won(2, 200), won(1, 5))


def test_rules_in_plain_words():
    house = rules(bonuses=(Bonus("capicua", multiplier=2),), fouls=(Foul("Forro", 50),))
    lines = describe_rules(house)
    assert lines[:2] == ["Double-nine in pairs, to 200.", "10 tiles each. 15 stay asleep."]
    assert lines[-2:] == [
        "Capicúa: multiplies the hand by 2.",
        "Forro: a foul that gives 50 to the opponents.",
    ]


def test_each_preset_has_its_own_name_and_description():
    assert len({preset_label(name) for name in PRESETS}) == len(PRESETS)
    assert len({tuple(describe_rules(each)) for each in PRESETS.values()}) == len(PRESETS)
