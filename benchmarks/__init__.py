"""Speed, memory, and accuracy on drawn scenes. Each module runs with `python -m`."""
