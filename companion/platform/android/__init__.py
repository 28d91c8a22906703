"""Android, through pyjnius. Java holds only a raw pointer to a Python listener, so each one is kept for good."""

from companion.platform.android.device import Android

__all__ = ["Android"]
