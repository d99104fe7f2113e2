"""Terrain, routes, minefields and moves."""
