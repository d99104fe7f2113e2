"""Turns what players type into orders, for one attack or a whole game."""
