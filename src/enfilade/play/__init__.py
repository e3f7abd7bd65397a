"""Running one game: the referee, its history and its log."""
