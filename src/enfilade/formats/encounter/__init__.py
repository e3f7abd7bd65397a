"""Encounter files: reading, checking and changing them."""
