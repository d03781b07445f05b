"""The manual. `generate` makes its reference from the code."""
