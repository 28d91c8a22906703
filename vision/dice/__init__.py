"""Where the dice stand, and what they show."""
