"""Drawing and writing in a terminal."""
