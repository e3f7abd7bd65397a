"""Dice, state, modifiers, events and the Ruleset protocol."""
