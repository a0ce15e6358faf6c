"""The server's answers, drawn for a terminal."""
