"""The programs that check the manifests, which `make deploy-tools` installs, and what they make of them."""

import json
import os
import shutil
import subprocess
import sys
from functools import cache
from pathlib import Path

import pytest
import yaml

ROOT = Path(__file__).parents[2]


def tool(name):
    """Skips the test where the program is missing."""
    folders = [str(Path(sys.prefix, "deploy", "bin")), *os.get_exec_path()]
    return shutil.which(name, path=os.pathsep.join(folders)) or pytest.skip(f"no {name}: run `make deploy-tools`")


@cache
def manifests(folder):
    return list(yaml.safe_load_all(subprocess.check_output([tool("kubectl"), "kustomize", ROOT / folder])))


def of_kind(folder, *kinds):
    return {each["metadata"]["name"]: each for each in manifests(folder) if each["kind"] in kinds}


@cache
def compose_services():
    command = [tool("docker-compose"), "--file", ROOT / "docker-compose.yml", "config", "--format", "json"]
    return json.loads(subprocess.check_output(command))["services"]
