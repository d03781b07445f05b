"""A corporation's turn: discard, track, token, run, dividend, trains."""
