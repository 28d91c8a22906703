"""Follow a table through a video, and read only what has changed."""
