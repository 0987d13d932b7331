import os

import pytest

from tests.computer import Computer


@pytest.fixture
def computer(tmp_path):
    computer = Computer(tmp_path)
    yield computer
    computer.shut_down()


@pytest.fixture
def host(computer):
    """A computer whose data is in the kind of database that the tests run on."""
    if url := os.environ.get("DATABASE_URL"):
        computer.use_postgresql(url)
    return computer


@pytest.fixture
def data(transactional_db, settings, tmp_path):
    settings.DATA_DIR = tmp_path
    return tmp_path
