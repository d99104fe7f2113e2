"""The standard BattleTech that MMCAMS leans on."""
