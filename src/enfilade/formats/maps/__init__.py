"""Battle maps to and from other tools."""
