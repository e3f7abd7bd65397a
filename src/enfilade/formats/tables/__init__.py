"""Weapons and fighters from spreadsheets."""
