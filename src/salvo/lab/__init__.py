"""Finding out whether a rule is balanced: simulations, comparisons and sweeps."""
