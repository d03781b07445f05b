"""Game files, as an export writes them. An import is more lenient: see docs/internals/game-files.md."""

from marshmallow import INCLUDE

from wight.files.native import FORMAT
from wight.files.playback import TITLE
from wight_schemas.common import option_list
from wight_schemas.game.commands import CommandField
from wight_schemas.game.fields import GameSchema, choice, flag, listing, mapping, nested, number, player, text
from wight_schemas.game.house_rules import HouseRulesSchema


class WightFileSchema(GameSchema):
    """A game in wight's own format."""

    format = choice("", (FORMAT,))
    version = number("The version of the file format.", 1)
    title = choice("", (TITLE,), required=False)
    revision = number("The revision of the rules that the game is played under.", 1)
    players = listing(player(), "In seating order.")
    options = option_list(required=False)
    house_rules = nested(HouseRulesSchema, "Only from version 2 on.", required=False)
    ended_early = flag("The players stopped before the end.", required=False)
    resigned = listing(player(), "Those who resigned, in order. They do not win.", required=False)
    commands = listing(CommandField(), "Every command that led to the position, without those that were undone.")


class _SiteSchema(GameSchema):
    class Meta:
        unknown = INCLUDE  # the format is 18xx.games's, and has more than we write


class SitePlayerSchema(_SiteSchema):
    """A player in an export of 18xx.games."""

    id = number()
    name = text()


class SiteSettingsSchema(_SiteSchema):
    """The settings in an export of 18xx.games."""

    optional_rules = listing(text())


class SiteActionSchema(_SiteSchema):
    """An action in an export of 18xx.games. Its other fields depend on its `type`."""

    id = number()
    type = text()


class SiteExportSchema(_SiteSchema):
    """A game in the format that 18xx.games exports."""

    title = choice("", (TITLE,))
    status = text("`active` or `finished`.")
    players = listing(nested(SitePlayerSchema), "In seating order.")
    settings = nested(SiteSettingsSchema)
    result = mapping(number(), "The scores by player id. Empty until the game is finished.")
    actions = listing(nested(SiteActionSchema))
