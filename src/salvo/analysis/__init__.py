"""Exact odds, advice and battles, all worked out by running the rules themselves."""
