import pytest
from django.core.exceptions import ValidationError

from scoring.views.fields import number
from tournaments.forms.fields import HundredthsField
from tournaments.forms.sheets import TotalField


@pytest.mark.parametrize("field", [number("Play to"), TotalField()])
@pytest.mark.parametrize("typed", ["1.000", "1,000", "15o", "1e2", "2."])
def test_a_whole_number_is_never_guessed(field, typed):
    assert field.clean(" 150 ") == 150
    assert field.widget.input_type == "text"
    with pytest.raises(ValidationError):
        field.clean(typed)


@pytest.mark.parametrize("typed", ["12.5", "12,5", "12,50"])
def test_money_takes_a_point_or_a_comma(typed):
    assert HundredthsField("Fee").clean(typed) == 1250


@pytest.mark.parametrize("typed", ["1.000", "1,000", "1.000,50", "$5", "NaN"])
def test_money_is_never_guessed(typed):
    with pytest.raises(ValidationError, match="1000"):
        HundredthsField("Fee").clean(typed)
