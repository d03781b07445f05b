"""WIGHT_ARCHIVE_URL: a folder, or a bucket of S3 and a prefix in it."""

import re
from dataclasses import dataclass
from importlib.util import find_spec
from typing import Self
from urllib.parse import unquote, urlsplit


@dataclass(frozen=True)
class ArchiveAddress:
    """`path` is the folder if there is no `bucket`, and otherwise the prefix."""

    bucket: str | None
    path: str

    @classmethod
    def parse(cls, text: str) -> Self:
        """Raises ValueError, which never quotes the text: someone may have put a secret in it."""
        url = urlsplit(text)
        if not url.query and not url.fragment:
            if url.scheme == "file" and url.netloc in ("", "localhost") and url.path.startswith("/"):
                return cls(None, unquote(url.path))
            if url.scheme == "s3" and re.fullmatch(r"[\w.-]+", url.netloc, re.ASCII):
                return cls(url.netloc, unquote(url.path).strip("/"))
        raise ValueError(
            "must be file:///an/absolute/path or s3://bucket/prefix; the AWS_* variables give an endpoint and a key"
        )


def archive_url(text: str) -> str:
    if ArchiveAddress.parse(text).bucket and not find_spec("boto3"):
        raise ValueError("names S3, which needs the extra `s3`: pip install 'wight-1860[s3]'")
    return text
