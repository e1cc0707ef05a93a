"""Results, ratings and the leaderboard. Knows no Discord."""
