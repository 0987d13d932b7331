import io
import threading
from concurrent.futures import ThreadPoolExecutor

from tests.browser.gate import Gate


def test_closing_waits_for_a_running_request_and_turns_new_ones_away():
    began, may_end, happened = threading.Event(), threading.Event(), []

    def application(environ, start_response):
        began.set()
        may_end.wait()
        happened.append("answered")
        return io.BytesIO(b"page")

    gate = Gate(application)
    with ThreadPoolExecutor() as pool:
        with gate.opened():
            answer = pool.submit(gate, {}, None)
            began.wait()
            threading.Timer(0.1, may_end.set).start()
        happened.append("closed")
    gate({}, lambda status, headers: happened.append(status))

    assert happened == ["answered", "closed", "503 Service Unavailable"]
    assert answer.result() == [b"page"]
