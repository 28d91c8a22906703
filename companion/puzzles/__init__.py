"""Puzzles: those that come with the app, those from the player's own games, and the progress made. No Kivy."""
