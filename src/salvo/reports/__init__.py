"""Sheets, odds, advice and results, as people and programs read them."""
