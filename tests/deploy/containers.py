"""The containers of the compose file and of the manifests as plain processes, which need no Docker engine.

Only addresses and folders are replaced: each container gets a free port on loopback, and a folder for /data.
They share one for /archive.
"""

import json
import os
import re
import shlex
import shutil
import subprocess
import sys
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field

from tests.deploy.tools import ROOT, compose_services, of_kind
from tests.harness.processes import Process, eventually, free_port
from tests.harness.service import status_of
from wight_cli.launcher.binaries import find_server

SECRET = {"api-keys": "club:a-secret-of-the-club", "store-password": "0a1b2c", "broker-password": "3d4e5f"}


def instructions(word):
    return re.findall(rf"(?m)^{word} (.*)$", (ROOT / "Dockerfile").read_text())


def build_image(folder):
    """Runs the Dockerfile's steps on the files that .dockerignore lets through. Returns its environment."""
    source, prefix = folder / "src", str(folder / "opt")
    source.mkdir()
    for name in re.findall(r"(?m)^!(.*)$", (ROOT / ".dockerignore").read_text()):
        (shutil.copytree if (ROOT / name).is_dir() else shutil.copy)(ROOT / name, source / name)
    pure = os.environ | {"WIGHT_PURE": "1"}  # compiling takes long, and the wheel's tests cover it
    for step in instructions("RUN"):
        program, *arguments = shlex.split(step.replace("/opt/wight", prefix))
        subprocess.run(
            [sys.executable if program == "python" else program, *arguments], cwd=source, env=pure, check=True
        )
    shutil.rmtree(source)  # the last stage has none of it
    pairs = (pair.split("=") for line in instructions("ENV") for pair in line.split())
    return {name: value.replace("/opt/wight", prefix).replace("$PATH", "/usr/bin:/bin") for name, value in pairs}


@dataclass
class Container:
    """`checks` are commands that must succeed, or URLs that must be answered 200."""

    name: str
    command: list
    env: dict
    checks: list
    port: int = field(default_factory=free_port)


def compose_containers():
    entrypoint = json.loads(instructions("ENTRYPOINT")[0])
    return [
        Container(
            name,
            [*(entrypoint if "build" in service else []), *service["command"]],
            service.get("environment", {}),
            [service["healthcheck"]["test"][1:]],
        )
        for name, service in compose_services().items()
    ]


def kubernetes_containers():
    entrypoint = json.loads(instructions("ENTRYPOINT")[0])
    for name, workload in of_kind("k8s", "Deployment", "StatefulSet").items():
        [spec], env = workload["spec"]["template"]["spec"]["containers"], {}

        def expand(text, env=env):
            return re.sub(r"\$\((\w+)\)", lambda found: env[found[1]], text)

        for source in spec.get("envFrom", []):
            if "configMapRef" in source:  # the other is the optional Secret of the archive
                env |= of_kind("k8s", "ConfigMap")[source["configMapRef"]["name"]]["data"]
        for each in spec["env"]:
            env[each["name"]] = expand(each.get("value") or SECRET[each["valueFrom"]["secretKeyRef"]["key"]])
        ports = {port["name"]: port["containerPort"] for port in spec["ports"]}
        probes = [probe for kind, probe in spec.items() if kind.endswith("Probe")]
        checks = [probe["exec"]["command"] for probe in probes if "exec" in probe]
        gets = [probe["httpGet"] for probe in probes if "httpGet" in probe]
        checks += [[f"http://127.0.0.1:{ports[get['port']]}{get['path']}"] for get in gets]
        yield Container(name, [*spec.get("command", entrypoint), *map(expand, spec["args"])], env, checks)


@contextmanager
def running(containers, image_env, folder):
    """Starts them all, and waits for each one's own health checks. Gives the API's URL."""
    ports = {each.name: each.port for each in containers}

    def localised(container, words):
        """Another container's address becomes its port here, and any other known port this container's own."""
        for word in words:
            word = re.sub(r"([\w-]+):6379", lambda found: f"127.0.0.1:{ports[found[1]]}", word)
            word = re.sub(r"(^|127\.0\.0\.1:)(1860|9860|6379)\b", rf"\g<1>{container.port}", word)
            word = word.replace("file:///archive", (folder / "archive").as_uri())
            yield {"/data": str(folder / container.name), "0.0.0.0": "127.0.0.1"}.get(word, word)

    def passes(check, process):
        assert process.running, process.output
        if check[0].startswith("http://"):
            return status_of(check[0]) == 200
        return subprocess.run(check, env=process.env, capture_output=True, check=False).returncode == 0

    with ExitStack() as stack:
        processes = []
        for each in sorted(containers, key=lambda each: each.command[0] == "wight"):
            (folder / each.name).mkdir()
            is_ours = each.command[0] == "wight"
            env = (image_env if is_ours else {"PATH": str(find_server().parent)}) | each.env
            command = [*localised(each, each.command), *([] if is_ours else ["--bind", "127.0.0.1"])]
            env = dict(zip(env, localised(each, env.values()), strict=True))
            process = Process(command, folder / f"{each.name}.log", env, cwd=folder / each.name)
            processes.append((each, stack.enter_context(process)))
        for each, process in processes:
            for check in (list(localised(each, words)) for words in each.checks):
                eventually(lambda check=check, process=process: passes(check, process), f"{each.name}: {check}")
        yield next(f"http://127.0.0.1:{port}" for name, port in ports.items() if name.endswith("api"))
    assert {each.name: process.popen.returncode for each, process in processes} == dict.fromkeys(ports, 0)
