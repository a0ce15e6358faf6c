"""This game has these logistics of its own (H-LOG4)."""

FIT = "Its logistics are built in, and cannot be switched."
