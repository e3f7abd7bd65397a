"""Questions that take many fights, or many variants of one."""
