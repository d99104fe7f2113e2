"""One attack with no game around it: describe it, then fire it or ask for its odds."""
