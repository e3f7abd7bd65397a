"""Distance, lines and cover. Knows no game."""
