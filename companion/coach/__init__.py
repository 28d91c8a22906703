"""The computer's opinions put to use: hints with reasons, and the review of a game. No Kivy."""
