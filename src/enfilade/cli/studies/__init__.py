"""The commands that sample many fights."""
