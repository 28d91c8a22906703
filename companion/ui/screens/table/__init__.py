"""The table: the one screen on which a game is played, by camera or by touch."""
