"""The bot that plays the powersuit game."""
