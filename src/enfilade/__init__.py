"""Enfilade: a ranged-combat engine for tabletop role-playing games."""
