"""Jobs: the calculations that a worker makes on request."""
