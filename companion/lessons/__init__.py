"""Short lessons that are played on a small board: the course as data, and a runner with no Kivy."""
