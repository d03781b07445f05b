"""Commands, rewinds, previews and quotes, and the log that the first two add to."""

from wight_engine.commands import MOST_ROUTES
from wight_schemas.common import NamesQuerySchema, Switch, digits, version_number, version_stamp
from wight_schemas.game.commands import CommandField, RouteSchema
from wight_schemas.game.fields import RequestSchema, choice, listing, nested

MAX_PREVIEW_COMMANDS = 100
MAX_LOG_PAGE = 1000


class _DecisionSchema(RequestSchema):
    version = version_number("The version that this was decided on.")
    stamp = version_stamp()


class SubmissionSchema(_DecisionSchema):
    """A command. Sending it again is safe."""

    command = CommandField(required=True)
    as_host = Switch(metadata={"description": "For a person who is host and holds a seat: move for another seat."})


class RewindSchema(_DecisionSchema):
    """An undo or a redo. Sending it again is safe."""

    to = version_number("The version whose position to restore.")


class PreviewSchema(RequestSchema):
    """Commands to try."""

    version = version_number("The version to start from.")
    stamp = version_stamp()
    commands = listing(CommandField(), "In order, for whoever is to act.", MAX_PREVIEW_COMMANDS)


class DrawnRoutesSchema(RequestSchema):
    """Routes to price, finished or not."""

    version = version_number("A version at step `run`.")
    stamp = version_stamp()
    routes = listing(nested(RouteSchema), "At most one a train.", MOST_ROUTES)


class LogQuerySchema(NamesQuerySchema):
    after = digits("Only entries past this version. By default, all from 0.", -1, load_default=-1)
    before = digits("Only entries before this version. By default, all up to the latest.")
    order = choice("Which entries come first.", ("oldest", "newest"), required=False, load_default="oldest")
    limit = digits(f"How many entries at most. A page never has more than {MAX_LOG_PAGE}.", 1, load_default=200)
