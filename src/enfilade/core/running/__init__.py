"""Long work: its time limit, and its worker processes."""
