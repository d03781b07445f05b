"""The optional rules, and the revision of the rules that a game is played under."""

from collections.abc import Iterable, Mapping

from wight_engine.box.switches import Lease, Rules
from wight_engine.errors import InvalidSetup, UnknownRevision, quoted
from wight_engine.house_rules import read_house_rules
from wight_engine.whole import whole_number
from wight_engine.wording import any_of, joined, say

REVISION = 2

OPTION_TEXTS = {
    "two_player_map": say("Play on the smaller map of the first edition, with its tiles."),
    "original_insolvency": say("A leased train runs like an owned one, for half its revenue and full subsidies."),
    "simplified_insolvency": say("Any legal run of a leased M+N train earns £40 plus £20 × M."),
    "no_skip_towns": say("Every town on a route counts, so all of them must fit the train."),
    "original_game": say("The first edition: its smaller map, its leased trains, and no skipping of towns."),
    "re_enter_hexes": say("A route may come back to a hex that it has left."),
    "non_operated_full_value": say("Shares of a corporation that has not operated sell, and count, at full price."),
    "last_two_run": say("Nationalisation goes on until no corporation is left."),
    "solvent_restart": say("A bankrupt corporation is solvent when it floats again."),
    "site_rules": say("Play as 18xx.games does, so that games can be taken there and back."),
}
OPTIONS = {name: str(text) for name, text in OPTION_TEXTS.items()}
IMPLIED = {
    "original_game": ("two_player_map", "original_insolvency", "no_skip_towns"),
    "site_rules": ("last_two_run",),
}


def choose_rules(options: Iterable[str], revision: int = REVISION, house_rules: object = None) -> Rules:
    """Raises `InvalidSetup` for an unknown option or revision, options that exclude each other, or bad house rules."""
    number = whole_number(revision)
    if number is None or not 1 <= number <= REVISION:
        raise UnknownRevision(
            "unknown_revision", say("This release knows the rules up to revision {revision} only.", revision=REVISION)
        )
    chosen = _known(options)
    on = chosen.union(*(IMPLIED.get(option, ()) for option in chosen))
    return Rules(
        options=tuple(sorted(chosen)),
        revision=number,
        figures=read_house_rules(house_rules),
        two_player_map="two_player_map" in on,
        lease=_lease(on),
        no_skip_towns="no_skip_towns" in on,
        re_enter_hexes="re_enter_hexes" in on,
        non_operated_full_value="non_operated_full_value" in on,
        last_two_run="last_two_run" in on,
        solvent_restart="solvent_restart" in on and "site_rules" not in on,
        site_rules="site_rules" in on,
        corrected=number >= 2 and "site_rules" not in on,
    )


def switched_on(options: Iterable[str]) -> list[str]:
    """The names of a list as they stand, or those that a mapping sets to true. Raises `InvalidSetup` for a bad one."""
    return sorted(_known(options)) if isinstance(options, Mapping | str) else list(options)


def _known(options: Iterable[str]) -> set[str]:
    if isinstance(options, str) or not isinstance(options, Iterable):
        raise InvalidSetup("bad_options", say("The options must be a list of names."))
    chosen = list(options)
    for option in chosen:
        if not isinstance(option, str):
            raise InvalidSetup("bad_options", say("An option must be text, not {option}.", option=quoted(option)))
        if option not in OPTIONS:
            raise InvalidSetup(
                "bad_options",
                say(
                    "There is no option {option}. Choose from {options}.",
                    option=quoted(option),
                    options=joined(OPTIONS, ", "),
                ),
            )
        if isinstance(options, Mapping) and options[option] not in (True, False):
            raise InvalidSetup(
                "bad_options",
                say("{option} must be true or false, not {value}.", option=option, value=quoted(options[option])),
            )
    return {option for option in OPTIONS if option in chosen and (not isinstance(options, Mapping) or options[option])}


def _lease(on: set[str]) -> Lease:
    if {"simplified_insolvency", "original_insolvency"} <= on:
        others = any_of(["original_insolvency", "original_game"])
        why = say("{option} cannot be combined with {others}.", option="simplified_insolvency", others=others)
        raise InvalidSetup("bad_options", why)
    if "original_insolvency" in on:
        return "original"
    return "simplified" if "simplified_insolvency" in on and "site_rules" not in on else "standard"
