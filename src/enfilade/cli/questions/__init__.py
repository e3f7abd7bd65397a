"""The commands that answer exactly."""
