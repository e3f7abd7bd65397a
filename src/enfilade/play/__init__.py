"""The turn loop and the policies that choose for a side."""
