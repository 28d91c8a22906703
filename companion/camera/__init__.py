"""Sources of frames, and the threads that read them."""
