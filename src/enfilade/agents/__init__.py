"""Automatic players: plans and the default policy."""
