"""BattleTech attacks and commands, as players give them."""
