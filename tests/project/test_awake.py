import os
from unittest import mock

import pytest
import wakepy

from tests.computer import wait_until
from tournaments.management import awake


@pytest.mark.parametrize(
    ("address", "public_url", "held"),
    [("0.0.0.0", "", 1), ("127.0.0.1", "", 0), ("0.0.0.0", "https://domino.example.org", 0)],
)
def test_only_a_hall_keeps_the_computer_awake(monkeypatch, settings, address, public_url, held):
    monkeypatch.setenv("WAKEPY_FAKE_SUCCESS", "1")
    settings.PUBLIC_URL, said = public_url, []
    with awake.while_phones_may_come(address, said.append):
        assert wakepy.modecount() == held
    assert (wakepy.modecount(), said) == (0, [])


def test_a_desktop_that_is_gone_by_the_end_hides_no_other_error():
    with mock.patch.object(awake.keep, "running") as running:
        running().__exit__.side_effect = RuntimeError
        with pytest.raises(KeyError), awake.while_phones_may_come("0.0.0.0", print):
            raise KeyError


@pytest.mark.slow
@pytest.mark.skipif(os.name != "posix", reason="Windows would ask about its firewall")
@pytest.mark.parametrize("alone", [True, False], ids=["doblenueve", "serve"])
def test_a_computer_that_cannot_be_kept_awake_says_so_and_serves(computer, alone):
    computer.env["WAKEPY_FORCE_FAILURE"] = "1"
    computer.start_alone(phones=True) if alone else computer.serve("--lan")
    wait_until(lambda: "may fall asleep" in computer.printed())
    assert computer.ask("/healthz").status == 200
