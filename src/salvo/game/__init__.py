"""Saved games: commands, questions, undo and the file. It knows neither rule set."""
