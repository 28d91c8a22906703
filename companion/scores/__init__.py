"""Scores over many games."""
