import pytest

from tests.model.games import refusal_of
from wight_service.model import permissions
from wight_service.model.callers import HOST_ROLE as HOST
from wight_service.model.callers import Role
from wight_service.model.credentials import Credentials
from wight_service.model.records import Record
from wight_service.model.tokens import TOKENS_KEPT, Tokens

S1 = Role(players=("S1",))
RECORD = Record.new(["S1", "S2"], {}, None, None).with_tokens(Tokens("host", {"S1": "one", "S2": "two"}))


def test_a_token_names_the_host_or_a_seat_and_no_token_a_spectator():
    assert [permissions.reader(RECORD, Credentials(token)) for token in ("host", "one", None)] == [HOST, S1, None]


@pytest.mark.parametrize(
    ("token", "as_host", "for_seat", "in_private"),
    [
        ("host", None, None, "not_your_seat"),
        ("one", "host_only", None, None),
        ("two", "host_only", "not_your_seat", "not_your_seat"),
        ("guess", "unknown_token", "unknown_token", "unknown_token"),
        (None, "token_required", "token_required", "token_required"),
    ],
)
def test_what_each_token_may_do_with_the_first_seat(token, as_host, for_seat, in_private):
    credentials = Credentials(token)
    assert refusal_of(permissions.require_host, RECORD, credentials) == as_host
    assert refusal_of(permissions.require_seat_or_host, RECORD, credentials, 0) == for_seat
    assert refusal_of(permissions.require_own_seat, RECORD, credentials, 0) == in_private


def test_a_replaced_token_stops_working():
    record = RECORD.with_only_token(0, "new")
    assert permissions.identify(record, Credentials("new")) == S1
    assert refusal_of(permissions.identify, record, Credentials("one")) == "unknown_token"


def test_only_the_latest_tokens_of_repeated_creations_are_kept():
    record = RECORD
    for number in range(TOKENS_KEPT):
        assert permissions.identify(record, Credentials("host")) == HOST
        record = record.with_tokens(Tokens(f"host {number}", {}))
    assert refusal_of(permissions.identify, record, Credentials("host")) == "unknown_token"


def test_a_seat_that_a_bot_plays_gets_no_token():
    assert list(Record.new(["S1", "S2"], {"S1": "random"}, None, None).new_tokens().seats) == ["S2"]


def test_credentials_do_not_show_their_token():
    assert "secret" not in repr(Credentials("secret"))


@pytest.mark.parametrize(
    ("key_name", "address", "sender"),
    [
        ("club", "192.0.2.1", "key club"),
        (None, "::ffff:192.0.2.1", "192.0.2.1"),
        (None, "2001:db8::7", "2001:db8::/64"),
        (None, None, "unknown address"),
    ],
)
def test_a_sender_is_a_key_or_else_a_subscriber(key_name, address, sender):
    assert Credentials(None, key_name, address).sender == sender
