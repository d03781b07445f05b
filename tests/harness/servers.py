"""A real Redis server for tests, with or without a password and TLS."""

import shutil
import subprocess
import tempfile
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlencode

import redis
from redis.backoff import NoBackoff
from redis.retry import Retry

from tests.harness.processes import Process, free_port
from wight_cli.launcher.binaries import find_server

DURABLE = ("--appendonly", "yes", "--appendfsync", "always")
IN_MEMORY = Path("/dev/shm")


@contextmanager
def quick_folder():
    """For a durable server that many tests share: in memory if there is room, where fsync costs nothing."""
    has_room = IN_MEMORY.is_dir() and shutil.disk_usage(IN_MEMORY).free > 2**30
    with tempfile.TemporaryDirectory(prefix="wight-", dir=IN_MEMORY if has_room else None) as folder:
        yield Path(folder)


@dataclass
class Certificate:
    """Self-signed, for 127.0.0.1. It is the authority, each server's own, and the client's."""

    file: Path
    key: Path

    @classmethod
    def made(cls, folder, openssl):
        made = cls(folder / "certificate.pem", folder / "key.pem")
        subject = ["-subj", "/CN=wight", "-addext", "subjectAltName=IP:127.0.0.1"]
        request = ["req", "-x509", "-newkey", "rsa:2048", "-nodes", "-keyout", made.key, "-out", made.file, *subject]
        subprocess.run([openssl, *request], check=True, capture_output=True)
        return made

    @property
    def files(self):
        return {"ssl_ca_certs": self.file, "ssl_certfile": self.file, "ssl_keyfile": self.key}

    def listening(self, port):
        """The configuration of a server that speaks nothing but TLS, to its peers too."""
        files = f"tls-cert-file {self.file}\ntls-key-file {self.key}\ntls-ca-cert-file {self.file}"
        return f"port 0\ntls-port {port}\n{files}\ntls-replication yes\ntls-cluster yes"


def url_of(servers, topology="", path="", password=None, tls=None, **query):
    scheme = f"{'rediss' if tls else 'redis'}{topology and f'+{topology}'}"
    nodes = ",".join(f"127.0.0.1:{server.port}" for server in servers)
    query = urlencode(query | (tls.files if tls else {}))
    return f"{scheme}://{f':{password}@' if password else ''}{nodes}{path}{query and f'?{query}'}"


class RedisServer(Process):
    """One server on loopback, with its files in `folder`. Its configuration file lets Sentinel's changes last."""

    def __init__(self, folder, *flags, password=None, tls=None, config=""):
        folder.mkdir(parents=True, exist_ok=True)
        self.port = free_port()
        self.url = url_of([self], path="/0", password=password, tls=tls)
        login = {"password": password, **({"ssl": True, **tls.files} if tls else {})}
        self.client = redis.Redis(
            "127.0.0.1", self.port, protocol=2, socket_timeout=20, retry=Retry(NoBackoff(), 0), **login
        )
        listening = tls.listening(self.port) if tls else f"port {self.port}"
        guarded = f"requirepass {password}\n" if password else ""
        (folder / "server.conf").write_text(f"bind 127.0.0.1\n{listening}\n{guarded}{config}\n")
        flags = flags if "--sentinel" in flags else ("--save", "", "--repl-diskless-sync-delay", 0, *flags)
        super().__init__([find_server(), folder / "server.conf", *flags], folder / "server.log", cwd=folder)

    def ready(self):
        try:
            return self.client.ping()
        except redis.RedisError:
            return False

    def has_replica(self):
        return self.client.info("replication").get("slave0", {}).get("state") == "online"
