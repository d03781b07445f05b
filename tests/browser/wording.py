"""Whether a screen is wholly translated, and whether its words fit."""

from pathlib import Path

SCRIPT = Path(__file__).with_name("wording.js")
# Names that are the same in every language, and that the components do not have.
PROPER_NAMES = ["wight", "18xx.games", "API", "Discord", "Slack", "Chrome", "Linux", "English", "Nederlands"]
ON_THE_MAP = ["Spithead", "Railways on the Isle of Wight"]


def names_in(components):
    """Those of places, companies and bots, which no catalogue has."""
    things = components["hexes"] | components["corporations"] | components["privates"]
    bots = [name for bot in components["bots"] for name in (bot, bot.capitalize())]
    return [*PROPER_NAMES, *ON_THE_MAP, *things, *filter(None, (each.get("name") for each in things.values())), *bots]


def untranslated(page, names):
    """What a page in the pseudo-language says in plain letters."""
    return [f"not in the catalogue: {text}" for text in _call(page, "untranslated", names)]


def cut_off(page):
    return [f"cut off: {text}" for text in _call(page, "cutOff")]


def _call(page, function, argument=None):
    # The page's content policy would refuse a script element, so the module goes in as an expression.
    source = SCRIPT.read_text(encoding="utf-8").replace("export ", "")
    return page.evaluate(f"argument => {{ {source}; return {function}(argument); }}", argument)
