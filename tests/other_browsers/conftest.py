"""OTHER_BROWSERS=yes fails on a missing browser, and =no skips them all."""

import os
import re

import pytest

from tests.computer import Computer, wait_until
from tests.factories import PASSWORD
from tests.other_browsers.drivers import Chromium83, Firefox, WebKit
from tests.other_browsers.phone import Phone
from tests.remote import Remote


@pytest.fixture(scope="module", params=[Chromium83, Firefox, WebKit])
def driver_class(request):
    wanted = os.environ.get("OTHER_BROWSERS")
    if wanted == "no":
        pytest.skip("OTHER_BROWSERS=no")
    if not request.param.is_installed():
        give_up = pytest.fail if wanted == "yes" else pytest.skip
        give_up(f"{request.param.__name__} is not installed: see docs/browsers.md")
    return request.param


@pytest.fixture(scope="module")
def phones(driver_class, tmp_path_factory):
    """Two, with nothing in common: Ana's, who is logged in, and a visitor's."""
    computer = Computer(tmp_path_factory.mktemp("computer"))
    drivers = [driver_class(tmp_path_factory.mktemp("browser")) for _ in range(2)]
    try:
        computer.serve()
        wait_until(lambda: "/setup/" in computer.printed())
        setup = re.search(r"/setup/\w+/", computer.printed())[0]
        computer.submit(setup, username="ana", password=PASSWORD, again=PASSWORD)
        for driver in drivers:
            driver.start()
        ana, visitor = (Phone(driver, f"http://127.0.0.1:{computer.port}") for driver in drivers)
        assert driver_class.agent in ana.ask("navigator.userAgent")
        ana.log_in("ana", PASSWORD)
        yield ana, visitor, Remote(computer.port, computer.token())
    finally:
        for driver in drivers:
            driver.quit()
        computer.shut_down()
