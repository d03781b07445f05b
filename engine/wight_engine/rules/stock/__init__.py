"""The stock round: a turn is to sell anything, and then to buy at most one thing."""
