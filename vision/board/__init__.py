"""Find the board in a picture, and which way round it lies."""
