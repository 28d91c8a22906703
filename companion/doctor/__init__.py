"""The check-up of this installation."""
