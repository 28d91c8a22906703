"""From pixels to a reading: what stands on the table, and how sure that is. Knows no rules of play."""
