"""The only writer of the game: commands in, events out. Touch, the camera and the computer all come through here."""
