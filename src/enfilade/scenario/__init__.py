"""What a fight is about: places, conditions, objectives, triggers and arrivals."""
