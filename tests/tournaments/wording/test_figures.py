import pytest
from django.utils import translation

from tournaments.wording.criteria import figure


@pytest.mark.parametrize(
    ("criterion", "value", "shown"),
    [
        ("win_rate", 9 / 16, "0,563"),
        ("win_rate", 1 / 16, "0,063"),
        # A half that a float holds as a little less.
        ("average", 2003 / 20, "100,2"),
        ("average", 100.25, "100,3"),
        ("average", 100.249, "100,2"),
        ("win_rate", 1, "1,000"),
        ("win_rate", 0, "0,000"),
        ("difference", -2.25, "−2,3"),
        ("wins", 3.0, "3"),
    ],
)
def test_halves_round_up(criterion, value, shown):
    with translation.override("es"):
        assert figure(criterion, value) == shown
