"""The game's words, numbers, state and one roll."""
