"""What no API server checks: that the pieces name one another rightly."""

import re
import tomllib

from tests.deploy.tools import ROOT, compose_services, manifests, of_kind
from wight_api.app import create_app
from wight_service.actions.feed import STREAM_SECONDS
from wight_service.settings import QUEUES, Settings

KEDA = "k8s/overlays/keda"


def pods():
    return {name: each["spec"]["template"] for name, each in of_kind(KEDA, "Deployment", "StatefulSet").items()}


def selected(selector):
    wanted = {key: [value] for key, value in selector.get("matchLabels", {}).items()}
    wanted |= {each["key"]: each["values"] for each in selector.get("matchExpressions", [])}
    return {
        name
        for name, pod in pods().items()
        if all(pod["metadata"]["labels"].get(key) in values for key, values in wanted.items())
    }


def test_each_service_leads_to_a_port_of_its_own_pods():
    services = of_kind(KEDA, "Service")
    assert services.keys() == {"wight-api", "wight-store", "wight-broker"}
    for name, service in services.items():
        assert selected({"matchLabels": service["spec"]["selector"]}) == {name}
        [container], [port] = pods()[name]["spec"]["containers"], service["spec"]["ports"]
        assert port["targetPort"] in [each["name"] for each in container["ports"]]


def test_the_api_and_the_workers_have_disruption_budgets():
    budgets = of_kind(KEDA, "PodDisruptionBudget").values()
    covered = [name for budget in budgets for name in selected(budget["spec"]["selector"])]
    assert sorted(covered) == sorted(pods().keys() - {"wight-store", "wight-broker"})


def test_only_the_api_and_the_workers_may_reach_the_store():
    policies = {name: each["spec"] for name, each in of_kind(KEDA, "NetworkPolicy").items()}
    assert selected(policies["wight-deny-by-default"]["podSelector"]) == pods().keys()
    [rule] = [
        rule
        for spec in policies.values()
        if "wight-store" in selected(spec["podSelector"])
        for rule in spec.get("ingress", [])
    ]
    [source] = rule["from"]
    assert selected(source["podSelector"]) == pods().keys() - {"wight-store", "wight-broker"}


def test_every_container_has_probes_and_resources():
    for name, pod in pods().items():
        [container] = pod["spec"]["containers"]
        assert container["livenessProbe"] and container["resources"]["limits"]["memory"], name
        assert pod["spec"].get("terminationGracePeriodSeconds", 30) > Settings().shutdown_seconds


def test_each_queue_has_a_deployment_that_keda_scales_by_that_queue():
    scaled = {}
    for scaler in of_kind(KEDA, "ScaledObject").values():
        [trigger] = scaler["spec"]["triggers"]
        assert trigger["authenticationRef"]["name"] in of_kind(KEDA, "TriggerAuthentication")
        arguments = pods()[scaler["spec"]["scaleTargetRef"]["name"]]["spec"]["containers"][0]["args"]
        scaled[trigger["metadata"]["listName"]] = arguments[arguments.index("--queues") + 1]
    assert scaled == {queue: queue for queue in QUEUES}


def test_no_secret_is_among_the_manifests():
    assert "Secret" not in {each["kind"] for each in manifests(KEDA)}


def test_the_image_is_tagged_with_this_release():
    version = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"]
    assert pods()["wight-api"]["spec"]["containers"][0]["image"].endswith(f"/wight:{version}")


def test_the_compose_file_is_valid_and_publishes_only_the_api_on_loopback():
    services = compose_services()
    assert all(service["healthcheck"]["test"] for service in services.values())
    assert {
        name: [port["host_ip"] for port in each["ports"]] for name, each in services.items() if "ports" in each
    } == {"api": ["127.0.0.1"]}


def test_the_gateway_serves_the_api_only_over_tls_and_waits_for_its_streams():
    listeners = {each["name"]: each for each in of_kind(KEDA, "Gateway")["wight"]["spec"]["listeners"]}
    routes = [each["spec"] for each in of_kind(KEDA, "HTTPRoute").values()]
    rules = {listeners[parent["sectionName"]]["protocol"]: it["rules"] for it in routes for parent in it["parentRefs"]}
    [plain], [secure] = rules["HTTP"], rules["HTTPS"]
    assert (plain.keys(), plain["filters"][0]["requestRedirect"]["scheme"]) == ({"filters"}, "https")
    [backend] = secure["backendRefs"]
    assert backend["port"] == of_kind(KEDA, "Service")[backend["name"]]["spec"]["ports"][0]["port"]
    assert int(secure["timeouts"]["request"].removesuffix("m")) * 60 > max(STREAM_SECONDS, Settings().max_wait_seconds)


def test_the_gateway_passes_every_route_but_the_metrics_and_the_probes():
    [rule] = of_kind(KEDA, "HTTPRoute")["wight"]["spec"]["rules"]
    paths = [each["path"] for each in rule["matches"]]
    passed = "|".join(each["value"] + ("(/.*)?" if each["type"] == "PathPrefix" else "") for each in paths)
    served = {each.rule for each in create_app(Settings()).url_map.iter_rules()}
    assert {each for each in served if not re.fullmatch(passed, each)} == {"/metrics", "/healthz", "/readyz"}


def test_the_api_and_every_worker_share_one_archive():
    for service in (each for each in compose_services().values() if "build" in each):
        assert service["environment"]["WIGHT_ARCHIVE_URL"] == "file:///archive"
        assert [(each["source"], each["target"]) for each in service["volumes"]] == [("archive", "/archive")]
    for name in pods().keys() - {"wight-store", "wight-broker"}:
        settings, secret = pods()[name]["spec"]["containers"][0]["envFrom"]
        assert "WIGHT_ARCHIVE_URL" in of_kind(KEDA, "ConfigMap")[settings["configMapRef"]["name"]]["data"]
        assert secret == {"secretRef": {"name": "wight-archive", "optional": True}}
    assert {"ports": [{"port": 443}]} in of_kind(KEDA, "NetworkPolicy")["wight-api-and-workers"]["spec"]["egress"]
