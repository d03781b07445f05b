"""What an operator does to the whole store: backing up, restoring and verifying."""
