"""What Discord's reference and its page on rate limits ask of a sender, against a mock."""

import re
import time
from email.utils import formatdate
from typing import get_args

import pytest

from tests.following.club import KEY, Club
from tests.harness.receiver import Receiver
from wight.types import ProposalType
from wight_service.webhooks.messages import PROPOSALS

LIMITED = (429, {"Retry-After": "65", "X-RateLimit-Scope": "user"})


def test_the_user_agent_has_discords_form(backend, receiver):
    club = Club(backend, public_url="https://wight.example")
    club.hook(receiver.url, format="discord")
    club.game()
    club.deliver()
    assert re.match(r"DiscordBot \(https://wight\.example, \d+\.\d+\.\d+\)", receiver.received[0].headers["User-Agent"])


@pytest.mark.parametrize(("format", "status", "sent"), [("discord", 404, 1), ("discord", 401, 1), ("json", 404, 10)])
def test_a_webhook_that_discord_does_not_know_is_not_used_again(club, receiver, format, status, sent):
    receiver.usual = status
    hook = club.hook(receiver.url, format=format)
    for _ in range(5):
        club.game()
    for _ in range(2):
        club.deliver()
        club.pass_time()
    assert (len(receiver.received), club.get(f"/v1/webhooks/{hook['id']}", key=KEY).json["active"]) == (sent, sent > 1)


@pytest.mark.parametrize(
    "answer", [LIMITED, (204, {"X-RateLimit-Remaining": "0", "X-RateLimit-Reset-After": "64.57"})], ids=str
)
def test_a_limit_holds_for_every_notice_to_that_address_in_every_worker(backend, club, receiver, answer):
    receiver.answers = [answer]
    hooks = [club.hook(f"{receiver.url}/api/webhooks/1/a{query}", format="discord") for query in ("", "?thread_id=2")]
    for _ in range(3):
        club.game()
    workers = [club, Club(backend)]
    for worker in workers:
        worker.deliver(and_wait=False)
    for worker in workers * 2:
        worker.deliver()
    assert len(receiver.received) == sum(len(club.deliveries(each)) for each in hooks) == 1
    assert all(wait > 30_000 for wait in club.pass_time())
    while club.owed():
        club.deliver()
    assert len({each.headers["webhook-id"] for each in receiver.received}) == 6


@pytest.mark.parametrize(("scope", "sent"), [({}, ["/a", "/b"]), ({"X-RateLimit-Global": "true"}, ["/a"])])
def test_only_a_global_limit_holds_for_other_addresses(club, receiver, scope, sent):
    receiver.answers = [(429, LIMITED[1] | scope)]
    for path in ("/a", "/b"):
        club.hook(receiver.url + path, format="discord")
        club.game()
        club.deliver()
    assert [each.path for each in receiver.received] == sent


@pytest.mark.parametrize(
    ("wait", "sent"), [("64.5", 1), ("date", 1), ("9" * 30, 1), ("soon", 2), ("-5", 2), ("nan", 2), ("inf", 2)]
)
def test_any_receivers_retry_after_is_obeyed_if_it_can_be_read(club, wait, sent):
    header = formatdate(time.time() + 600, usegmt=True) if wait == "date" else wait
    with Receiver((503, {"Retry-After": header})) as receiver:
        club.hook(receiver.url)
        for _ in range(2):
            club.game()
            club.deliver()
    assert len({each.headers["webhook-id"] for each in receiver.received}) == sent


def test_every_type_of_proposal_has_its_sentence():
    assert set(PROPOSALS) == set(get_args(ProposalType))
