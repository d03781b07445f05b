"""Quotas of a process's time, on a clock that the test moves."""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextvars import Context

import greenlet
import pytest

from wight_api.scheduling import cpu_quotas, pacing
from wight_api.scheduling.admission import Admissions, step_aside
from wight_api.scheduling.semaphores import SenderSemaphore


class Clock:
    now = 0.0

    def monotonic(self):
        return self.now

    def sleep(self, seconds):
        self.now += seconds + 1e-9


@pytest.fixture
def waited(monkeypatch):
    """Makes a request that runs for this long, and says how long it had to wait first."""
    monkeypatch.setattr(cpu_quotas, "time", clock := Clock())
    before, process = greenlet.gettrace(), cpu_quotas.CpuQuotas(20)
    process.measure()

    def request(sender, seconds, **options):
        began = clock.now
        process.enter(sender, **options)
        wait = clock.now - began
        clock.now += seconds
        return wait

    yield lambda *arguments, **options: greenlet.greenlet(request).switch(*arguments, **options)
    greenlet.settrace(before)


def test_a_sender_over_their_quota_waits_and_no_one_else_does(waited):
    waited("light", 0.001)
    waited("heavy", 0.5)
    assert waited("light", 0.001) == 0
    assert waited("heavy", 0.1) == pytest.approx((0.5 - cpu_quotas.BURST_SECONDS) / 0.2, abs=0.01)


def test_a_sender_who_is_alone_but_for_probes_never_waits(waited):
    for _ in range(5):
        waited("monitor", 0.001, is_probe=True)
        assert waited("heavy", 1) == 0


def test_places_are_counted_for_each_sender_and_given_back_after_an_error():
    places = SenderSemaphore(1)
    with pytest.raises(KeyError), places.take("one"), places.take("other"):
        raise KeyError
    with places.take("one"):
        assert list(places._going) == ["one"]
    assert not places._going


def test_a_senders_next_request_gets_in_when_one_starts_to_wait(monkeypatch):
    monkeypatch.setattr(Admissions, "EACH", 1)
    admissions, admitted = Admissions(), {"one": threading.Event(), "other": threading.Event()}

    def request(sender):
        admissions.admit(sender)
        admitted[sender].set()

    admissions.admit("one")
    with ThreadPoolExecutor(2) as pool:
        for sender in admitted:
            pool.submit(request, sender)
        assert admitted["other"].wait(30) and not admitted["one"].wait(0.1)
        step_aside()
        assert admitted["one"].wait(30)


def test_long_work_in_the_service_gives_way_during_a_request(api, monkeypatch):
    game, gave_way = api.game(to=3), []
    monkeypatch.setattr(pacing, "SLICE_SECONDS", -1)
    monkeypatch.setattr(pacing, "await_quota", lambda: gave_way.append(None))
    assert Context().run(api.get, f"{game.path}/stats").status_code == 200
    assert len(gave_way) >= 3
