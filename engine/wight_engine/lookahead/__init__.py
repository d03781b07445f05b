"""What a bot that looks ahead needs of a position: a key for it, and its moves as complete commands."""
