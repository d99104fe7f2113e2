"""The powersuit game's sheets, odds, advice and results."""
