"""A channel's game: its lobby, seats and clock, one change at a time. Knows no Discord."""
