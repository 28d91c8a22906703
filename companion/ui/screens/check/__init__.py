"""Check the board: one picture, and four questions about it."""
