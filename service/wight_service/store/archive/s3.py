"""An archive in a bucket of S3. boto3 takes the endpoint, the region and the credentials from the AWS_* variables."""

import hashlib
import threading
from base64 import b64encode
from typing import Any

import boto3
from botocore.config import Config
from botocore.exceptions import ClientError


class Bucket:
    def __init__(self, bucket: str, prefix: str, connections: int, timeout_seconds: int) -> None:
        self._bucket, self._games = bucket, f"{prefix}/games/".lstrip("/")
        self._config = Config(
            connect_timeout=timeout_seconds,
            read_timeout=timeout_seconds,
            max_pool_connections=connections,
            retries={"mode": "standard", "total_max_attempts": 2},
            # Otherwise an upload is framed as `aws-chunked`, which some servers refuse and others store.
            request_checksum_calculation="when_required",
            response_checksum_validation="when_required",
        )
        self._made: Any = None
        self._lock = threading.Lock()

    def prepare(self) -> None:
        """The bucket is the operator's to make."""

    def get(self, path: str) -> bytes | None:
        client = self._client()
        try:
            return bytes(client.get_object(Bucket=self._bucket, Key=self._games + path)["Body"].read())
        except client.exceptions.NoSuchKey:
            return None

    def put(self, path: str, data: bytes) -> None:
        """A bucket with Object Lock takes no upload without a digest."""
        digest = b64encode(hashlib.md5(data, usedforsecurity=False).digest()).decode()
        self._client().put_object(Bucket=self._bucket, Key=self._games + path, Body=data, ContentMD5=digest)

    def remove(self, path: str) -> None:
        try:
            self._client().delete_object(Bucket=self._bucket, Key=self._games + path)
        except ClientError:  # Google's store refuses to delete what is not there
            if self.get(path) is not None:
                raise

    def _client(self) -> Any:
        """Made at first use, since finding the credentials may need the network."""
        with self._lock:
            self._made = self._made or boto3.Session().client("s3", config=self._config)
            return self._made
