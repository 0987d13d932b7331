import pytest


@pytest.fixture
def desk(client, owner):
    """The owner's browser."""
    client.force_login(owner)
    return client
