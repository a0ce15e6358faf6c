"""The campaigns in memory, and the path from a command to an entry."""
