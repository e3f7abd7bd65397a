"""The commands that play a game or show one."""
