"""From readings of a real table to rulings on the game. It never writes the game: the controller does."""
