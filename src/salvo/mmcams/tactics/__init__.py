"""Bots that play BattleTech. They learn what a weapon is worth from the rules in force."""
