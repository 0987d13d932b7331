import pytest
from django import forms
from django.core.exceptions import ValidationError
from django.utils import translation

from scoring.forms.fields import name_field, number
from scoring.names import MAX_NAME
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


@pytest.mark.parametrize(
    ("field", "typed", "said"),
    [
        (name_field("Name"), "a" * 300, f"Caben {MAX_NAME} caracteres como máximo"),
        (number("Tables", most=9), "10", "No puede pasar de 9."),
        (number("Tables", least=1), "0", "No puede ser menos de 1."),
        (forms.DateField(), "31/31/31", "Escribe una fecha válida."),
        (forms.ChoiceField(choices=[("a", "A")]), "b", "Elige una de las opciones"),
    ],
)
def test_djangos_own_refusals_speak_our_spanish(field, typed, said):
    with translation.override("es"), pytest.raises(ValidationError, match=said):
        field.clean(typed)
