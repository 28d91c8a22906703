"""How far to believe what the networks say."""
