"""Moving between bands, and under fire."""
