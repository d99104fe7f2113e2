"""A mech: what it is built from, and its record sheet in play."""
