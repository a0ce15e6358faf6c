"""Reading the past: chapters, replays, searches and causes."""
