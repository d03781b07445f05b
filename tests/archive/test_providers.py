"""The archive against the habits of S3's providers, and against single objects that fail."""

import hashlib
import shutil
import ssl
import threading
from base64 import b64encode
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from tests.archive.helpers import archive, objects, tend
from tests.archive.test_protocol import assert_whole
from tests.harness.s3 import environment_for
from tests.harness.servers import Certificate
from tests.service.hosting import Backend, Hosted, all_keys, work
from wight_service.actions import upkeep
from wight_service.store.archive.archiver import FAILURES_IN_A_ROW
from wight_service.store.keys import Key


class Provider(ThreadingHTTPServer):
    """It stores an upload as it arrives, framing and all, and answers 404 to deleting what it does not have."""

    def __init__(self, certificate):
        super().__init__(("127.0.0.1", 0), _Handler)
        tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)  # boto3 frames an upload only over HTTPS
        tls.load_cert_chain(certificate.file, certificate.key)
        self.socket = tls.wrap_socket(self.socket, server_side=True)
        self.objects, self.digests, self.store, self.missing = {}, [], lambda body: body, "NoSuchKey"


class _Handler(BaseHTTPRequestHandler):
    protocol_version, disable_nagle_algorithm = "HTTP/1.1", True

    def do_PUT(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        while "chunked" in self.headers.get("Transfer-Encoding", "") and (size := int(self.rfile.readline(), 16)):
            body += self.rfile.read(size + 2)[:-2]
        self.close_connection = "Content-Length" not in self.headers
        self.server.digests.append(self.headers["Content-MD5"])
        self.server.objects[self.path] = self.server.store(body)
        self._answer(b"")

    def do_GET(self):
        self._answer(self.server.objects.get(self.path))

    def do_DELETE(self):
        self._answer(None if self.server.objects.pop(self.path, None) is None else b"")

    def _answer(self, body):
        self.send_response(404 if body is None else 200)
        body = f"<Error><Code>{self.server.missing}</Code></Error>".encode() if body is None else body
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


@pytest.fixture(scope="module")
def certificate(tmp_path_factory):
    return Certificate.made(tmp_path_factory.mktemp("tls"), shutil.which("openssl") or pytest.skip("no openssl"))


@pytest.fixture
def backend(redis_url):
    backend = Backend(redis_url)
    yield backend
    backend.close()


@pytest.fixture
def provider(certificate, monkeypatch):
    with Provider(certificate) as provider:
        for name, value in environment_for(f"https://127.0.0.1:{provider.server_port}").items():
            monkeypatch.setenv(name, value)
        monkeypatch.setenv("AWS_CA_BUNDLE", str(certificate.file))
        threading.Thread(target=provider.serve_forever, args=(0.02,), daemon=True).start()
        yield provider
        provider.shutdown()


@pytest.fixture
def on_s3(process, provider):
    return lambda: process(archive_url="s3://wight", archive_timeout_seconds=30)


def test_an_upload_is_the_object_alone_with_the_digest_that_a_locked_bucket_needs(on_s3, provider):
    game = Hosted(service := on_s3(), to=5)
    archive(service, game)
    (stored,) = provider.objects.values()
    assert stored.startswith(b"wight game ") and provider.digests == [b64encode(hashlib.md5(stored).digest()).decode()]
    assert_whole(on_s3, game, 5)


@pytest.mark.parametrize("store", [lambda body: b"%x\r\n%s\r\n0\r\n" % (len(body), body), lambda body: None])
def test_a_game_stays_in_redis_unless_its_object_reads_back(on_s3, provider, store, caplog):
    game, provider.store = Hosted(service := on_s3(), to=5), store
    work(service)
    tend(service)
    assert len(provider.objects) == 1 and "did not give back" in caplog.text
    assert not service.archive.stub(game.id)
    assert_whole(lambda: service, game, 5)


def test_an_object_that_is_gone_counts_as_removed_unless_its_bucket_is_gone_too(on_s3, provider):
    game = Hosted(service := on_s3())
    archive(service, game)
    provider.objects.clear()
    service.games.delete(game.id)
    provider.missing = "NoSuchBucket"
    tend(service)
    assert game.partition.name(Key.unused) in all_keys(service)
    provider.missing = "NoSuchKey"
    tend(service)
    assert all_keys(service) == ["wight:meta"]


def test_objects_that_cannot_be_removed_hold_up_nothing_else(process, folder):
    service = process(partitions=1)
    *stuck, deleted = games = [Hosted(service) for _ in range(FAILURES_IN_A_ROW + 2)]
    archive(service, *games)
    for game in stuck:
        (file := next(folder.rglob(f"{game.id}*"))).unlink()
        file.mkdir()
        service.games.delete(game.id)
    service.database.client.zadd(deleted.partition.name(Key.unused), {"not a name": 0, b"\xff": 0})
    service.games.delete(deleted.id)
    idle = Hosted(service)
    work(service)
    for _ in range(3):
        upkeep.tend_archive(service)
    assert objects(folder) == [service.archive.stub(idle.id).name]


def test_games_that_cannot_be_archived_hold_up_no_other(service, folder):
    archive(service, Hosted(service))
    blocked, damaged, *sound = (Hosted(service) for _ in range(6))
    work(service)
    service.database.client.hset(damaged.partition.name(Key.game, damaged.id), "record", "[]")
    put = service.archive.objects.place.put
    service.archive.objects.place.put = lambda path, data: put("no/such/folder" if blocked.id in path else path, data)
    upkeep.tend_archive(service)
    assert [bool(service.archive.stub(game.id)) for game in (blocked, damaged, *sound)] == [False] * 2 + [True] * 4


def test_an_archive_that_is_away_is_tried_only_a_few_times_in_a_round(service, folder):
    archive(service, Hosted(service))
    for _ in range(FAILURES_IN_A_ROW + 2):
        Hosted(service)
    work(service)
    folder.rename(folder.with_name("elsewhere"))
    assert not upkeep.tend_archive(service)
    unused = [service.database.client.zcard(each.name(Key.unused)) for each in service.database.partitions]
    assert sum(unused) == FAILURES_IN_A_ROW
