"""MMCAMS: BattleTech in which each tube fires one big missile."""
