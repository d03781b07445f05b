"""What is said in a game."""
