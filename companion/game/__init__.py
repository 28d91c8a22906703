"""The game in play, as values that the controller, the referee, the store and the screens share."""
