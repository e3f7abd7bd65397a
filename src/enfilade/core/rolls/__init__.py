"""Dice and rolls: seeded, real, and enumerated for exact odds."""
