"""The battle: its state, its orders and its phases."""
