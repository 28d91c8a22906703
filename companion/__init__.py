"""The product: the referee, saved games, languages, the command line and the screens."""

__version__ = "0.3.0"
