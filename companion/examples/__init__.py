"""Two rendered pictures of the built-in board, before and after an illegal turn."""

from pathlib import Path

BEFORE = Path(__file__).with_name("before.jpg")
AFTER = Path(__file__).with_name("after.jpg")
ROLLER = "red"
