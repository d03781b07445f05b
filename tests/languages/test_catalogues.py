"""Each built-in catalogue is complete and up to date."""

import pytest

from builder import messages
from tests.harness import pseudo
from wight.languages.catalogue import read_catalogue

BID = "{player} bids £{amount}."
SHARES = ("{count} more share", "{count} more shares")


@pytest.mark.parametrize("file", sorted(messages.FOLDER.glob("*.po")), ids=lambda file: file.name)
def test_a_built_in_catalogue_has_no_fault(file):
    found = list(messages.faults(file))
    assert not found, "\n".join(["Run `make messages`, and translate what it lists.", *found])


def test_each_kind_of_fault_is_found(tmp_path):
    catalogue = read_catalogue(pseudo.file())
    del catalogue["Pass"]
    catalogue["Cancel"].string = ""
    catalogue[SHARES].string = ("one", "")
    catalogue["Undo"].flags.add("fuzzy")
    catalogue.add("Gone for good", "Weg")
    catalogue[BID].string = "{player} biedt."
    catalogue["{player} passes."].string = "{speler} past."
    catalogue["Redo"].string = "Opnieuw {"
    catalogue["{corporation} withholds £{revenue:,}."].string = "{corporation} houdt £{revenue:,.2f} in."
    catalogue["Auction"].locations = [("engine/wight_engine/game.py", 0)]
    messages.write(catalogue, file := tmp_path / "xx.po")
    with file.open("a", encoding="utf-8") as end:
        end.write('#~ msgid "Commented out"\n#~ msgstr "Weg"\n')
    assert set(messages.faults(file)) == {
        "missing: 'Pass'",
        "missing: 'Cancel'",
        f"missing: {SHARES}",
        "fuzzy: 'Undo'",
        "obsolete: 'Gone for good'",
        "obsolete: 'Commented out'",
        f"other placeholders: {BID!r}",
        "other placeholders: '{player} passes.'",
        "other placeholders: 'Redo'",
        "other placeholders: '{corporation} withholds £{revenue:,}.'",
        "moved to or from the page: 'Auction'",
    }
