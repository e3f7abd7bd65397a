"""A fight in characters, for the terminal and for plain text."""
