"""Odds and advice, found by running the rules of fire on every face of the dice."""
