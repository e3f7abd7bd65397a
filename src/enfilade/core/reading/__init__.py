"""Checking what people write: typed values, names and sizes."""
