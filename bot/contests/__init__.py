"""Tournaments and the daily deal: they open tables and hear how they end. Knows no Discord."""
