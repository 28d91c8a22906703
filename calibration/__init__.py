"""Which board is this: learn one from a photo, read a board file, print one."""
