"""Odds and advice, found by running the rules of an attack on every face of the dice."""
