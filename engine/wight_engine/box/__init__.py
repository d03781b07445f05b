"""What comes in the box: every number of the game, and no rule."""
