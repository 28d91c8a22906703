"""Every verdict, event and prompt in words, once, for the terminal, the screen and the voice."""
