"""Where a Redis is: one server, a group watched by Sentinel, or a Cluster."""

import re
from dataclasses import dataclass, field
from typing import Any, Literal
from urllib.parse import parse_qsl, quote, unquote, urlsplit

Topology = Literal["server", "socket", "sentinel", "cluster"]

SCHEMES: dict[str, Topology] = {
    "redis": "server",
    "rediss": "server",
    "unix": "socket",
    "redis+sentinel": "sentinel",
    "rediss+sentinel": "sentinel",
    "redis+cluster": "cluster",
    "rediss+cluster": "cluster",
}
TLS_FILES = ("ssl_ca_certs", "ssl_certfile", "ssl_keyfile")
NODE = re.compile(r"(?:\[(?P<ipv6>[0-9a-fA-F:.]+)\]|(?P<name>[\w.-]+))(?::(?P<port>[0-9]{1,5}))?", re.ASCII)
URL = re.compile(r"(?P<scheme>[a-z+]+)://(?:(?P<login>[^/?#]*)@)?(?P<nodes>[^/?#]*)(?P<rest>[^#]*)")


@dataclass(frozen=True)
class RedisAddress:
    """A parsed URL. Its `str` has no password, so it may be shown."""

    topology: Topology
    nodes: tuple[tuple[str, int], ...] = ()
    socket: str = ""
    group: str = ""
    db: int = 0
    username: str | None = None
    password: str | None = field(default=None, repr=False)
    sentinel_password: str | None = field(default=None, repr=False)
    tls: dict[str, Any] | None = None

    @classmethod
    def parse(cls, url: str) -> "RedisAddress":
        """Raises ValueError, whose message says what is wrong and never repeats a password."""
        found = URL.fullmatch(url)
        if not found or found["scheme"] not in SCHEMES:
            schemes = ", ".join(f"{scheme}://" for scheme in SCHEMES)
            raise ValueError(f"must start with one of {schemes}, with any password percent-encoded")
        topology, rest = SCHEMES[found["scheme"]], urlsplit("//host" + found["rest"])
        secure = found["scheme"].startswith("rediss")
        query = _query(rest.query, topology, secure)
        username, _, password = (found["login"] or "").partition(":")
        socket = group = ""
        db = rest.path.strip("/")
        if topology == "socket":
            socket, db = unquote(rest.path), ""
            if found["nodes"] or not socket:
                raise ValueError("must give the socket's whole path, as in unix:///run/valkey.sock")
        elif topology == "sentinel":
            group, _, db = db.partition("/")
            if not group:
                raise ValueError("must name the group that Sentinel watches, as in redis+sentinel://host/mymaster")
        return cls(
            topology,
            nodes=() if socket else _nodes(found["nodes"], topology),
            socket=socket,
            group=unquote(group),
            db=_database(query.get("db", db), topology),
            username=unquote(username) or None,
            password=unquote(password) or None,
            sentinel_password=query.get("sentinel_password"),
            tls={name: query[name] for name in TLS_FILES if name in query} if secure else None,
        )

    def __str__(self) -> str:
        return self.socket or ",".join(_join(*node) for node in self.nodes)

    def celery_config(self) -> dict[str, Any]:
        """The Celery settings that reach this address as a broker. Celery cannot use a Cluster."""
        login = f"{quote(self.username or '', safe='')}:{quote(self.password, safe='')}@" if self.password else ""
        tls = None if self.tls is None else {**self.tls, "ssl_cert_reqs": "required"}
        options: dict[str, Any] = {}
        if self.topology == "socket":
            url = f"redis+socket://{login}{quote(self.socket)}?virtual_host={self.db}"
        elif self.topology == "sentinel":
            url = ";".join(f"sentinel://{login}{_join(*node)}/{self.db}" for node in self.nodes)
            sentinel = {
                "password": self.sentinel_password,
                "socket_timeout": 1,
                **({"ssl": True, **tls} if tls else {}),
            }
            options = {"master_name": self.group, "sentinel_kwargs": sentinel}
        else:
            url = f"{'rediss' if tls else 'redis'}://{login}{self}/{self.db}"
        return {"broker_url": url, "broker_use_ssl": tls, "broker_transport_options": options}


def _join(host: str, port: int) -> str:
    return f"[{host}]:{port}" if ":" in host else f"{host}:{port}"


def _nodes(text: str, topology: Topology) -> tuple[tuple[str, int], ...]:
    nodes = []
    for node in text.split(","):
        found = NODE.fullmatch(node)
        port = int(found["port"] or (26379 if topology == "sentinel" else 6379)) if found else 0
        if not found or not 0 < port < 65536:
            raise ValueError("must name each server as host or host:port, with any password percent-encoded")
        nodes.append((found["ipv6"] or found["name"], port))
    if topology == "server" and len(nodes) > 1:
        raise ValueError("names several servers, which needs redis+sentinel:// or redis+cluster://")
    return tuple(nodes)


def _database(text: str, topology: Topology) -> int:
    if not re.fullmatch(r"[0-9]{0,5}", text):
        raise ValueError("must give the database as a number, as in redis://host/0")
    if topology == "cluster" and int(text or 0):
        raise ValueError("names a database, but a Cluster has only database 0")
    return int(text or 0)


def _query(text: str, topology: Topology, secure: bool) -> dict[str, str]:
    query = dict(parse_qsl(text))
    known = ["db", *(TLS_FILES if secure else ()), *(["sentinel_password"] if topology == "sentinel" else [])]
    if query.keys() - set(known):
        raise ValueError(f"has an unknown parameter; this kind of URL takes {', '.join(known)}")
    return query
