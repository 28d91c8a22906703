"""Tune the computer's evaluation by self-play. docs/computer.md has the commands."""
