"""What hits, falls and heat do to a mech."""
