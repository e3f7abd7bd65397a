"""Results as text, plots, pictures and HTML."""
