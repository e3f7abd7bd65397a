"""The commands that make, check and convert files."""
