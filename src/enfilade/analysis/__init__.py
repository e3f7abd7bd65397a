"""Exact odds, the solver and mass simulation."""
