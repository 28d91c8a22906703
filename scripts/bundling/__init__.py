"""What `scripts/bundle` hands to PyInstaller."""
