"""What a step can do from here, learnt by noting what the rules read."""
