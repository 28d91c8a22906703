"""Seeded scene generators and the training of each network. Not installed with the app."""
