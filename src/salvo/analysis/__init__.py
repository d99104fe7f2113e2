"""Exact odds, worked out by running the rules themselves."""
