"""Commands on their way into a file or to a server."""

from wight.types import CommandLike
from wight_engine import IllegalCommand, canonical_command


def without_extra_keys(command: CommandLike) -> CommandLike:
    """The command as the engine understands it. A malformed one is left as it is, for whoever plays it to refuse."""
    try:
        return canonical_command(command)
    except IllegalCommand:
        return command
