"""BattleTech's sheets, odds, advice and results."""
