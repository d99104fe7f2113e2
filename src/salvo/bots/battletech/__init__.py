"""The bot that plays BattleTech. It learns what a weapon is worth from the rules in force."""
