"""What the rules of ease work on: its state, numbers, events and roll."""
