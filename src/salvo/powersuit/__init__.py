"""The powersuit game: salvos, interception and Detonation Zones."""
