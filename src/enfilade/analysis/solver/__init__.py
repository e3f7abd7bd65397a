"""Best play: expectimax over merged states, in exact arithmetic, for any ruleset."""
