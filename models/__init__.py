"""The networks that read the table, and the runner for them."""
