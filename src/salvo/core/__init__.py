"""Dice, exact distributions, hexes and logs: what both rule sets stand on."""
