"""Saves positions of each recording in every way that the release can: `saver.py FOLDER RECORDING...`."""

import json
import pickle
import sys
from dataclasses import replace
from pathlib import Path

from wight import load_game, write_game

EVERY = 97  # commands

folder, *recordings = map(Path, sys.argv[1:])
for recording in recordings:
    whole = load_game(recording)
    game, last = whole.start(), len(whole.commands)
    for played in range(last + 1):
        if played % EVERY == 0 or played == last:
            place = folder / f"{recording.name.partition('.')[0]}-{played}"
            place.mkdir()
            position = {"view": game.view(), "legal": game.legal(), "next": whole.commands[played : played + EVERY]}
            (place / "position.json").write_text(json.dumps(position))
            (place / "snapshot.json").write_text(json.dumps(game.snapshot()))
            (place / "game.pickle").write_bytes(pickle.dumps(game))
            (place / "game.wight.json").write_bytes(write_game(replace(whole, commands=whole.commands[:played])))
        if played < last:
            game.apply(whole.commands[played])
    if "site_rules" in whole.options:
        (place / "game.18xx.json").write_bytes(write_game(whole, "18xx"))
