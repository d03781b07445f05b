"""The guard is tried with a stand-in resolver and no connection. Whatever is sent goes to a receiver of the test's."""

import shutil
import ssl
import subprocess

import pytest

from tests.harness.receiver import LOOPBACK, Receiver
from wight_service.model.webhooks import Reply
from wight_service.webhooks import sending
from wight_service.webhooks.addresses import is_plainly_forbidden
from wight_service.webhooks.sending import Sender

NOT_PUBLIC = """
    0.0.0.0 127.0.0.1 127.9.9.9 10.0.0.1 172.16.0.1 192.168.1.1 169.254.0.9 100.64.0.1 192.0.0.9 198.18.0.1 192.0.2.1
    224.0.0.1 240.0.0.1 255.255.255.255 :: ::1 fe80::1 fe80::1%1 fc00::1 fec0::1 ff0e::1 2001:db8::1
    ::ffff:127.0.0.1 ::ffff:10.0.0.1 ::10.0.0.1 ::ffff:0:10.0.0.1 64:ff9b::10.0.0.1 64:ff9b:1::1 2002:a00:1::1
    2001:0:1:2:3:4:f5ff:fffe 2a00::5efe:10.0.0.1
""".split()  # noqa: SIM905
PUBLIC = ["11.0.0.1", "2a00::1", "::ffff:11.0.0.1", "64:ff9b::11.0.0.1"]


def attempted(*answers, allowed=()):
    """The reply, and where a connection was asked for. The resolver gives each of its answers once."""
    answers, asked = list(answers), []

    def refuse(address, _):
        asked.append(address)
        raise ConnectionRefusedError

    return Sender(allowed, 60, lambda _: answers.pop(0), refuse).post("https://hook.example/a", {}, b""), asked


@pytest.mark.parametrize("address", NOT_PUBLIC)
def test_no_connection_is_made_to_an_address_that_is_not_public(address):
    assert attempted([address]) == (Reply(error="forbidden_address"), [])
    assert is_plainly_forbidden(address, ())


@pytest.mark.parametrize("address", PUBLIC)
def test_the_connection_goes_to_the_very_address_that_was_checked(address):
    assert attempted(["10.0.0.1", address], ["10.0.0.1"]) == (Reply(error="connection"), [(address, 443)])
    assert not is_plainly_forbidden(address, ())


def test_the_operator_allows_just_the_networks_named():
    _, asked = attempted(["10.1.0.1", "10.2.0.1", "::ffff:10.1.0.2", "::1"], allowed=["10.1.0.0/16"])
    assert asked == [("10.1.0.1", 443), ("::ffff:10.1.0.2", 443)]


def test_other_spellings_of_loopback_are_known_without_a_resolver():
    for host in ("localhost", "a.localhost.", "127.1", "0x7f000001", "2130706433", "0177.0.0.1"):
        assert is_plainly_forbidden(host, ()) and not is_plainly_forbidden(host, [LOOPBACK])
    assert not is_plainly_forbidden("hook.example", ())


def test_a_host_that_does_not_resolve_is_a_failure():
    def unknown(_):
        raise OSError

    assert Sender((), 1, unknown).post("https://hook.example", {}, b"") == Reply(error="unknown_host")


def on_loopback(seconds=60):
    return Sender([LOOPBACK], seconds, lambda _: ["127.0.0.1"])


def test_the_name_is_sent_as_the_host_and_no_proxy_is_used(receiver, monkeypatch):
    with Receiver() as proxy:
        for name in ("http_proxy", "HTTP_PROXY", "all_proxy", "ALL_PROXY"):
            monkeypatch.setenv(name, proxy.url)
        host = f"hook.example:{receiver.server_port}"
        assert on_loopback().post(f"http://{host}", {}, b"{}") == Reply(204)
    assert proxy.received == [] and receiver.received[0].headers["Host"] == host


@pytest.mark.parametrize("vice", ["hang", "drip"])
def test_a_slow_receiver_is_cut_off(vice):
    with Receiver(usual=vice) as slow:
        assert on_loopback(0.3).post(slow.url, {}, b"{}") == Reply(error="timeout")


@pytest.mark.skipif(not shutil.which("openssl"), reason="openssl makes the certificate")
def test_a_certificate_must_be_trusted_and_for_the_name(tmp_path, monkeypatch):
    pem, key = tmp_path / "hook.pem", tmp_path / "hook.key"
    request = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=hook.example -addext subjectAltName=DNS:hook.example"
    subprocess.run([*request.split(), "-keyout", key, "-out", pem], check=True, capture_output=True)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(pem, key)
    with Receiver(204, "drip", tls=tls) as secure:

        def post(name, seconds=60):
            return on_loopback(seconds).post(f"https://{name}:{secure.server_port}", {}, b"{}")

        assert post("hook.example") == Reply(error="tls")
        monkeypatch.setattr(sending, "_tls", lambda: ssl.create_default_context(cafile=pem))
        assert post("other.example") == Reply(error="tls")
        assert post("hook.example") == Reply(204)
        assert post("hook.example", 0.3) == Reply(error="timeout")
