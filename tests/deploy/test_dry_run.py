"""The manifests against a real Kubernetes API server, which has no nodes and listens on loopback."""

import copy
import os
import shlex
import subprocess
from pathlib import Path

import pytest
import yaml

from tests.deploy.containers import SECRET
from tests.deploy.tools import ROOT, manifests, of_kind, tool
from tests.harness.manual import shell_example
from tests.harness.processes import Process, eventually, free_port

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def kubectl(tmp_path_factory):
    folder = tmp_path_factory.mktemp("kubernetes")
    clients, peers, port = f"http://127.0.0.1:{free_port()}", f"http://127.0.0.1:{free_port()}", free_port()
    key = folder / "accounts.key"
    subprocess.run([tool("openssl"), "genrsa", "-out", key, "2048"], check=True, capture_output=True)
    (folder / "tokens.csv").write_text("test-token,tester,1,system:masters\n")
    (folder / "kubeconfig").touch()
    etcd = {
        "data-dir": folder / "etcd",
        "listen-client-urls": clients,
        "advertise-client-urls": clients,
        "listen-peer-urls": peers,
        "initial-advertise-peer-urls": peers,
        "initial-cluster": f"default={peers}",
    }
    server = {
        "etcd-servers": clients,
        "bind-address": "127.0.0.1",
        "advertise-address": "127.0.0.1",
        "endpoint-reconciler-type": "none",
        "secure-port": port,
        "cert-dir": folder,
        "token-auth-file": folder / "tokens.csv",
        "service-account-key-file": key,
        "service-account-signing-key-file": key,
        "service-account-issuer": "wight-test",
        "service-cluster-ip-range": "10.96.0.0/24",
    }
    login = {
        "kubeconfig": folder / "kubeconfig",
        "cache-dir": folder / "cache",
        "server": f"https://127.0.0.1:{port}",
        "certificate-authority": folder / "apiserver.crt",
        "token": "test-token",
    }

    def command(name, flags):
        return [tool(name), *(f"--{flag}={value}" for flag, value in flags.items())]

    def run(*arguments, given=None):
        return subprocess.run([*run.command, *arguments], input=given, capture_output=True, text=True)

    run.command = command("kubectl", login)

    with (
        Process(command("etcd", etcd), folder / "etcd.log"),
        Process(command("kube-apiserver", server), folder / "apiserver.log"),
    ):
        eventually(lambda: run("get", "--raw", "/readyz").returncode == 0, "the API server", timeout=180)
        # A dry run makes nothing, so what the rest lives in must be there for real.
        run("apply", "-f", ROOT / "k8s/base/namespace.yaml").check_returncode()
        for kinds in Path(__file__).parent.glob("*_kinds.yaml"):
            run("apply", "-f", kinds).check_returncode()
        run("wait", "--for=condition=Established", "--all", "crd").check_returncode()
        yield run


@pytest.mark.parametrize("folder", ["k8s", "k8s/overlays/keda"])
def test_the_manifests_pass_a_server_side_dry_run_with_no_warning(kubectl, folder):
    result = kubectl("apply", "--dry-run=server", "--validate=strict", "-k", ROOT / folder)
    assert (result.returncode, result.stderr) == (0, "")
    assert result.stdout.count("(server dry run)") == len(manifests(folder))


@pytest.mark.parametrize(
    ("spoil", "complaint"),
    [
        (lambda spec: spec["selector"].update(matchLabels={"app": "other"}), "does not match template"),
        (lambda spec: spec["template"]["spec"].pop("securityContext"), "would violate PodSecurity"),
    ],
)
def test_the_dry_run_would_notice_a_spoilt_deployment(kubectl, spoil, complaint):
    deployment = copy.deepcopy(of_kind("k8s", "Deployment")["wight-api"])
    spoil(deployment["spec"])
    assert complaint in kubectl("apply", "--dry-run=server", "-f", "-", given=yaml.safe_dump(deployment)).stderr


def test_the_commands_on_the_operators_page_deploy_it(kubectl):
    script = f'kubectl() {{ {shlex.join(kubectl.command)} "$@"; }}\n{shell_example("kubectl")}'
    env = {"GATEWAY": "default", "PATH": f"{Path(tool('openssl')).parent}:{os.environ['PATH']}"}
    subprocess.run(["sh", "-euc", script], env=env, cwd=ROOT, check=True)
    secret = yaml.safe_load(kubectl("get", "secret", "wight", "--namespace=wight", "--output=yaml").stdout)
    assert secret["data"].keys() == SECRET.keys()
    assert len(kubectl("get", "deployments", "--namespace=wight", "--output=name").stdout.split()) == 7
