"""What the engine tells about a game: its view, hints, forecast and components."""
