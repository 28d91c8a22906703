"""One photo as a position, and a verdict drawn on it."""
