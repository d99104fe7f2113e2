"""Whole games: their commands, their questions, undo, and the file that keeps them."""
