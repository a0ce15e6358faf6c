"""What each house rule uses in this game."""
