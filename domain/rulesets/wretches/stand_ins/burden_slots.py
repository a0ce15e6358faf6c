"""This game has burden slots of its own (H-BURD4)."""

FIT = "Burden slots are built in, and cannot be switched."
