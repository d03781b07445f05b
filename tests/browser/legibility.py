"""Whether a screen can be read: the contrast of its controls, and what axe-core makes of it."""

from pathlib import Path

AXE = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"
CONTRAST = Path(__file__).with_name("contrast.js")
STATES = {"at rest": [], "hovered": ["hover"], "focused": ["focus", "focus-visible"]}
# axe-core would weigh each of the map's labels and the log's earlier lines, and there are hundreds.
REPEATED = [".board > :is(.scenery, .hexes, .names)", ".log li:nth-last-child(n + 6)"]

# On a phone the turn's sheet hides what is scrolled beneath it, and axe-core may take the sheet for its background.
IS_UNDER_THE_SHEET = """selector => {
  const node = document.querySelector(selector);
  const { x, y, width, height } = node.getBoundingClientRect();
  return !node.closest(".turn") && Boolean(document.elementFromPoint(x + width / 2, y + height / 2)?.closest(".turn"));
}"""


def faults(page, within="html"):
    """All that is wrong with the page as it stands, in light and in dark. axe-core looks only `within` a selector."""
    found = []
    for scheme, rules in (("dark", {"runOnly": ["color-contrast"]}), ("light", {})):
        page.emulate_media(color_scheme=scheme)
        found += [f"{scheme}: {fault}" for fault in faint_controls(page) + _serious_violations(page, within, rules)]
    return found


def faint_controls(page):
    # The page's content policy would refuse a script element, so the module goes in as an expression.
    source = CONTRAST.read_text(encoding="utf-8").replace("export ", "")
    module = page.evaluate_handle(f"() => {{ {source}; return {{ chooseSamples, faults }}; }}")
    module.evaluate("module => module.chooseSamples()")
    tools = page.context.new_cdp_session(page)
    root = tools.send("DOM.getDocument", {"depth": 0})["root"]["nodeId"]
    tools.send("CSS.enable")
    samples = tools.send("DOM.querySelectorAll", {"nodeId": root, "selector": "[data-sample]"})["nodeIds"]
    assert samples, "the page has no controls"
    found = []
    for state, classes in STATES.items():
        for node in samples:
            tools.send("CSS.forcePseudoState", {"nodeId": node, "forcedPseudoClasses": classes})
        lines = module.evaluate("(module, focused) => module.faults(focused)", state == "focused")
        found += [f"{state}, {line}" for line in lines]
    tools.detach()
    return found


def _serious_violations(page, within, rules):
    if not page.evaluate("'axe' in window"):
        page.evaluate(f"() => {{ {AXE.read_text(encoding='utf-8')} }}")
    violations = page.evaluate(
        "async ([context, options]) => (await axe.run(context, options)).violations",
        [{"include": [within], "exclude": REPEATED}, rules | {"resultTypes": ["violations"], "preload": False}],
    )
    serious = [each for each in violations if each["impact"] in ("serious", "critical")]
    return [
        f"{each['id']}: {node['html'][:120]} {node['failureSummary']}"
        for each in serious
        for node in each["nodes"]
        if not (each["id"] == "color-contrast" and page.evaluate(IS_UNDER_THE_SHEET, node["target"][0]))
    ]
