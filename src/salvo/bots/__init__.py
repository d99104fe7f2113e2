"""Players of either game. They change a battle only by giving it orders."""
