"""A caller of the API in this process. Every answer that it gets is held to the OpenAPI document."""

import re
from functools import cache

import jsonschema_rs
import orjson

from tests.recordings import recording
from wight_api.app import create_app
from wight_api.openapi.names import GROWING_SETS
from wight_service.settings import Settings

PAGE = "http://localhost/"


@cache
def openapi():
    return create_app(Settings()).test_client().get("/openapi.json").json


@cache
def todays_components():
    """The document leaves room for the fields, words and events of later releases. This release must use none of it."""
    schemas = orjson.loads(orjson.dumps(openapi()["components"]["schemas"]))
    for name in GROWING_SETS.values():
        known = orjson.dumps({"$ref": f"#/components/schemas/{name}"})
        schemas = orjson.loads(orjson.dumps(schemas).replace(known + b',{"type":"string"}', known))
    for schema in schemas.values():
        if "properties" in schema:
            schema.setdefault("additionalProperties", False)
    return {"schemas": schemas | {"OtherEvent": False}}


@cache
def validator(schema):
    return jsonschema_rs.Draft202012Validator(orjson.loads(schema) | {"components": todays_components()})


def fits(component, value):
    return validator(orjson.dumps({"$ref": f"#/components/schemas/{component}"})).is_valid(value)


def check_documented(method, path, response):
    template = next((each for each in openapi()["paths"] if re.fullmatch(re.sub(r"{\w+}", "[^/]+", each), path)), None)
    if operation := openapi()["paths"].get(template, {}).get(method.lower()):
        documented = operation["responses"][str(response.status_code)]
        if "$ref" in documented:
            documented = openapi()["components"]["responses"][documented["$ref"].rpartition("/")[2]]
        if response.data:
            schema = documented["content"][response.mimetype]["schema"]
            if response.is_json:
                validator(orjson.dumps(schema)).validate(response.json)


class Api:
    def __init__(self, service):
        self.service, self.app = service, create_app(service=service)

    def request(self, method, path, body=None, token=None, key=None, headers=None, address="127.0.0.1", **options):
        """With a `cookie`, it is the service's own page that asks."""
        headers, cookie = dict(headers or {}), options.pop("cookie", None)
        headers |= {} if cookie is None else {"Authorization": f"Session {PAGE}", "Cookie": cookie}
        headers |= {"Authorization": f"Bearer {token}"} if token else {}
        headers |= {"X-API-Key": key} if key else {}
        options |= {} if body is None else {"json": body}
        client = self.app.test_client(use_cookies=False)
        response = client.open(path, method=method, headers=headers, environ_base={"REMOTE_ADDR": address}, **options)
        check_documented(method, path.partition("?")[0], response)
        return response

    def __getattr__(self, method):
        return lambda *args, **options: self.request(method.upper(), *args, **options)

    def game(self, name="worked-example", to=0, bots=None, **options):
        setup = {key: recording(name)[0][key] for key in ("players", "options")}
        created = self.post("/v1/games", setup | {"bots": bots or {}}, **options)
        assert created.status_code == 201, created.json
        game = Table(self, created.json, recording(name))
        game.play_to(to)
        return game


class Table:
    """One game over HTTP."""

    def __init__(self, api, created, lines=()):
        self.api, self.id, self.lines = api, created["id"], lines
        self.path, self.host, self.seats = f"/v1/games/{self.id}", created["tokens"]["host"], created["tokens"]["seats"]

    def read(self, query="", **options):
        return self.api.get(f"{self.path}{query}", **options).json

    def send(self, version, command, token=None, **options):
        body = {"version": version, "command": command}
        return self.api.post(f"{self.path}/commands", body, token=token or self.host, **options)

    def play_to(self, last):
        for version in range(self.read()["version"], last):
            line = self.lines[version + 1]
            response = self.send(version, line["command"], self.seats.get(line["player"]))
            assert response.status_code == 201, response.json


def problem(response):
    """The status and code of what must be a problem."""
    assert response.mimetype == "application/problem+json", response.status
    assert response.json["status"] == response.status_code
    assert ("Retry-After" in response.headers) == (response.status_code in (429, 503))
    return response.status_code, response.json["code"]
