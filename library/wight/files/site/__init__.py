"""The export format of 18xx.games, which is called "the site" here."""

from wight.files.site.reader import read_export
from wight.files.site.writer import write_export

__all__ = ["read_export", "write_export"]
