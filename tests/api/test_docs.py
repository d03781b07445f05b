import re
import subprocess
from pathlib import Path

from tests.api.caller import openapi
from tests.service.hosting import Hosted, all_keys, work
from wight_api.app import create_app
from wight_schemas.problems import PROBLEMS
from wight_service.actions import batches, jobs
from wight_service.settings import Settings
from wight_service.store.idempotency import Idempotency
from wight_service.store.keys import digest
from wight_service.store.rates import spend

ROOT = Path(__file__).parents[2]
API, STORAGE = ((ROOT / "docs" / name).read_text() for name in ("api.md", "storage.md"))


def test_the_page_has_every_route_and_no_other():
    served = {(method.upper(), path) for path, item in openapi()["paths"].items() for method in item}
    routes = {f"{method} {re.sub(r'{[a-z]+_id}', '{id}', path)}" for method, path in served if method != "PARAMETERS"}
    pages = {"GET /", "GET /docs", "GET /openapi.json"}
    assert set(re.findall(r"`([A-Z]+ /[^`]*)`", API)) == {route.replace("{seat}", "{n}") for route in routes} | pages


def test_every_route_but_the_pages_is_in_the_openapi_document():
    rules = [
        rule.rule for rule in create_app(Settings()).url_map.iter_rules() if not rule.endpoint.startswith("pages.")
    ]
    assert {re.sub(r"<\w+:(\w+)>", r"{\1}", rule) for rule in rules} == set(openapi()["paths"])


def test_the_page_has_every_code_with_its_status_and_no_other():
    documented = {code: int(status) for code, status in re.findall(r"^\| `(\w+)` \| (\d{3}) \|", API, re.MULTILINE)}
    assert documented == {code: status for code, (status, _) in PROBLEMS.items()}


def test_every_code_that_the_server_raises_is_a_known_one():
    source = "".join(file.read_text() for package in ("api", "service") for file in (ROOT / package).rglob("*.py"))
    raised = set(re.findall(r'\b(?:Refusal|Unavailable|problem)\(\s*"(\w+)"', source))
    assert "stale_version" in raised
    assert raised <= set(PROBLEMS)


def test_the_first_move_runs(server_url):
    (script,) = re.findall(r"```sh\n(.*?)```", API, re.DOTALL)
    run = subprocess.run(
        ["bash", "-eo", "pipefail", "-c", f"URL={server_url}\n{script}"], capture_output=True, text=True, check=True
    )
    event, version = run.stdout.splitlines()
    assert ("Ann" in event, int(version) > 1) == (True, True)


def test_the_storage_page_has_every_kind_of_key(backend):
    service = backend.service()
    game = Hosted(service, idempotency=Idempotency(digest("key"), digest("request")))
    batches.enqueue(service, {"games": 1, "bots": ["random"] * 2, "options": [], "seed": 0, "first": 0}, 1)
    work(service)
    jobs.enqueue(service, game.hosted, {"type": "nationalisation"})
    spend(service.database, "jobs", "someone", 1)
    kinds = {key.split(":")[2] for key in all_keys(service) if key != "wight:meta"}
    assert len(kinds) > 12
    assert [kind for kind in kinds if not re.search(f"`{kind}[`:]", STORAGE)] == []
