"""What lies on each cell, and beside the board."""
