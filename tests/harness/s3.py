"""A real S3 server on loopback: SeaweedFS, which `make archive-tools` installs."""

import json
import os
import shutil
import sys
from contextlib import suppress
from pathlib import Path

import boto3
import pytest
from botocore.config import Config
from botocore.exceptions import BotoCoreError, ClientError

from tests.harness.processes import Process, free_port

BUCKET, KEY, SECRET = "wight", "wight-tests", "not-a-secret"


def environment_for(endpoint):
    """It leads boto3 there, and keeps it from looking for credentials anywhere else."""
    return {
        "AWS_ENDPOINT_URL": endpoint,
        "AWS_ENDPOINT_URL_S3": endpoint,
        "AWS_ACCESS_KEY_ID": KEY,
        "AWS_SECRET_ACCESS_KEY": SECRET,
        "AWS_DEFAULT_REGION": "us-east-1",
        "AWS_EC2_METADATA_DISABLED": "true",
        "AWS_CONFIG_FILE": os.devnull,
        "AWS_SHARED_CREDENTIALS_FILE": os.devnull,
        "no_proxy": "127.0.0.1",
    }


class S3Server(Process):
    def __init__(self, folder):
        folders = [str(Path(sys.prefix, "s3-server", "bin")), *os.get_exec_path()]
        weed = shutil.which("weed", path=os.pathsep.join(folders)) or pytest.skip("no weed: run `make archive-tools`")
        folder.mkdir(parents=True)
        user = {"name": "wight", "credentials": [{"accessKey": KEY, "secretKey": SECRET}], "actions": ["Admin"]}
        (folder / "users.json").write_text(json.dumps({"identities": [user]}))
        parts = ("master", "volume", "filer", "s3")
        ports = {f"{part}.port{kind}": free_port() for part in parts for kind in ("", ".grpc")}
        flags = {
            **ports,
            "dir": folder,
            "ip": "127.0.0.1",
            "ip.bind": "127.0.0.1",
            "master.telemetry": "false",
            "master.volumeSizeLimitMB": 256,
            "volume.max": 16,
            "volume.minFreeSpace": "100MiB",
            "volume.preStopSeconds": 0,
            "s3.config": folder / "users.json",
            "s3.port.iceberg": 0,
        }
        command = [weed, "-logtostderr", "server", "-s3", *(f"-{name}={value}" for name, value in flags.items())]
        super().__init__(command, folder / "weed.log", cwd=folder)
        self.url, endpoint = f"s3://{BUCKET}/club", f"http://127.0.0.1:{ports['s3.port']}"
        self.environment = environment_for(endpoint)
        config = Config(read_timeout=10, retries={"total_max_attempts": 1}, proxies={}, defaults_mode="legacy")
        self.client = boto3.Session(KEY, SECRET, region_name="us-east-1").client(
            "s3", endpoint_url=endpoint, config=config
        )

    def ready(self):
        with suppress(BotoCoreError, ClientError):
            if not self.client.list_buckets()["Buckets"]:
                self.client.create_bucket(Bucket=BUCKET)
            return self.client.put_object(Bucket=BUCKET, Key="ready", Body=b"yes" * 1000)

    def objects(self):
        return [each["Key"] for each in self.client.list_objects_v2(Bucket=BUCKET, Prefix="club/").get("Contents", [])]

    def stop(self):
        """Its own way of stopping takes many seconds."""
        if self.running:
            self.kill()
