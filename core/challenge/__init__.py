"""The final challenge: filters built from all 57 features, their scoreboard, and the sealed test."""
