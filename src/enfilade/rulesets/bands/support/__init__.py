"""Setting up, countermeasures, and keeping a weapon fed."""
