"""The library's verbs: a game, questions about it, and studies of many fights."""
