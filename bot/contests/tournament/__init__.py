"""Tournaments: sign-up, stages of tables seated by standing, and a final."""
