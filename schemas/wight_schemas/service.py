"""What the service says about itself: its components, limits and health, and the formats that it writes."""

from marshmallow import validate

from wight.files import FORMATS
from wight_engine import OPTIONS
from wight_schemas.common import CommaSeparated, JsonText, QuerySchema
from wight_schemas.game import ComponentsSchema
from wight_schemas.game.fields import GameSchema, choice, listing, mapping, nested, number, text
from wight_schemas.games import PastQuerySchema


class OptionDetailsSchema(GameSchema):
    """An optional rule, for a form."""

    title = text("What a player would call it.")
    includes = listing(text(), "The other options that it switches on.")


class PresetSchema(GameSchema):
    """A usual set of options."""

    title = text()
    description = text()
    options = listing(text())


class HouseRuleKeySchema(GameSchema):
    """A number that a house rule may change."""

    path = listing(text(), "The keys that lead to it, in `house_rules` and in the components.")
    group = text("A heading that it shares with others of its kind.")
    title = text("What tells it from the rest of its group.")
    players = number("It matters only with this many players; null if it always does.", allow_none=True)
    printed = number("Its value in the printed game.")
    min = number("The least that it may be.")
    max = number("The most that it may be.")


class OrderDetailsSchema(GameSchema):
    """A standing order, in a player's words."""

    title = text()
    lapses = text("When it ends by itself.")


class CatalogueSchema(ComponentsSchema):
    """Every number of the game, with the changes that options and house rules make, and the bots that can be seated."""

    bots = mapping(text(), "What each installed bot does.")
    option_details = mapping(nested(OptionDetailsSchema), "By option.")
    presets = mapping(nested(PresetSchema), "By id, with the default first.")
    house_rule_keys = listing(nested(HouseRuleKeySchema), "In the order of their groups.")
    orders = mapping(nested(OrderDetailsSchema), "By standing order.")


class CatalogueQuerySchema(QuerySchema):
    options = CommaSeparated(
        choice("", OPTIONS),
        load_default=list,
        validate=validate.Length(max=2 * len(OPTIONS)),
        metadata={"description": "Optional rules, with commas between them."},
    )
    house_rules = JsonText(metadata={"description": "House rules, as JSON.", "example": '{"bank": 8000}'})


class ExportQuerySchema(PastQuerySchema):
    format = choice("`18xx` needs a game with `site_rules`.", FORMATS, required=False, load_default="wight")


class LimitsSchema(GameSchema):
    """The limits in force. Null means no limit."""

    max_body_bytes = number("The size of a request's body.")
    max_import_bytes = number("The size of an imported file, before unpacking.")
    max_entries = number("Entries in one game's log.")
    max_waiters = number("Long polls that one API process holds.")
    max_waiters_per_caller = number("Those of them that one API key or address may hold.", allow_none=True)
    max_wait_seconds = number("How long a long poll is held.")
    max_messages = number("Messages that a game keeps of each seat and of its host. Older ones are dropped.")
    max_open_jobs = number("Queued and running jobs of one game.")
    max_open_batches = number("Queued and running batches of one API key.")
    max_batch_games = number("Games in one batch.")
    max_metadata_bytes = number("The metadata of one game or seat, as compact JSON.")
    max_person_tokens = number("Tokens of one person.")
    max_person_games = number("Games in which one person holds a seat or is host.")
    max_key_games = number("Games that one API key keeps.", allow_none=True)
    max_address_games = number("Games that one address keeps without an API key.", allow_none=True)
    max_webhooks = number("Webhooks of one API key or person.")
    feed_changes = number("A cursor of the feed is good for at least this many changes.")
    feed_ttl_seconds = number("How long a feed is kept after it was last read.")
    max_open_lobbies = number("Open lobbies that one person is in, or that one API key or address has opened.")
    rate_creations = number("Games, forks, imports, people, lobbies and batches per minute.", allow_none=True)
    rate_commands = number("Commands, rewinds, previews, quotes and other changes per minute.", allow_none=True)
    rate_jobs = number("Jobs, exports, statistics and PNGs per minute.", allow_none=True)
    rate_reads = number("All other reads per minute.", allow_none=True)
    game_ttl_seconds = number("How long a game is kept after its last log entry.", allow_none=True)
    job_ttl_seconds = number("How long a job is kept.")
    lobby_ttl_seconds = number("How long a lobby waits to be filled.")
    batch_ttl_seconds = number("How long a batch is kept after its last progress.")


class HealthSchema(GameSchema):
    """The answer of a health check that passed."""

    status = choice("", ("ok",))
