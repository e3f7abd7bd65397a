"""Attacks on people and on areas, from permission to wounds."""
