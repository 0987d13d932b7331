import pytest

from tournaments.install import addresses


@pytest.fixture
def network(monkeypatch, settings):
    """The laptop's addresses, which a test may change."""
    found = ["192.168.1.20", "10.0.0.5"]
    settings.ALLOWED_HOSTS = ["*"]
    monkeypatch.setenv(addresses.LISTENING, "http://0.0.0.0:8000")
    monkeypatch.setattr(addresses, "lan_addresses", lambda: found)
    return found


@pytest.fixture
def cup(event):
    return event(4, "knockout")


@pytest.fixture
def laptop(desk, cup):
    def ask(path, data=None):
        send = desk.get if data is None else desk.post
        return send(f"/t/{cup.id}/desk/{path}", data, follow=True, HTTP_HOST="localhost:8000").text

    return ask


def test_links_take_the_likeliest_address_until_another_is_chosen(network, cup, laptop):
    assert f"http://192.168.1.20:8000/j/{cup.id}" in laptop("hall/")
    laptop("hall/", {"scoring": "desk", "base": "http://10.0.0.5:8000", "wifi_name": "Peña"})
    poster = laptop("print/poster/")
    assert f"http://10.0.0.5:8000/j/{cup.id}" in poster
    assert poster.count('class="qr"') == 2


def test_only_another_device_counts_as_a_phone(network, cup, laptop, client):
    for sender, words in (
        ("192.168.1.20", "No phone has"),
        ("192.168.1.77", "A phone got through"),
    ):
        type(client)().get(f"/j/{cup.id}", HTTP_HOST="192.168.1.20:8000", REMOTE_ADDR=sender)
        assert words in laptop("hall/phones/")


def test_the_desk_warns_of_paper_with_an_old_address(network, laptop):
    laptop("print/poster/")
    assert "old-address" not in laptop("")
    network[0] = "192.168.1.33"
    assert "lead to http://192.168.1.20:8000" in laptop("")
    assert "old-address" not in laptop("hall/reprinted/", {})


def test_a_server_that_phones_cannot_reach_says_so(laptop):
    assert "Phones cannot reach this computer" in laptop("hall/")
    assert "no link or QR code to give" in laptop("print/poster/")
