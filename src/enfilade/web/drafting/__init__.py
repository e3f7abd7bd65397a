"""Preparing the next fight."""
