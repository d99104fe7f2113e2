"""Aiming, shots, anti-missile systems and blows."""
