"""The board on screen: a diagram, or the camera's picture with the same marks over it."""
