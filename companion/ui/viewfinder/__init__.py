"""The viewfinder, through which refereeing, checking a board and learning a set all begin."""
