"""Check the board: questions about one picture, or two. It has no game, and never touches the one in hand."""
