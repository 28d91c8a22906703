"""What the app says aloud."""
