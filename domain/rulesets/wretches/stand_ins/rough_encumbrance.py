"""It does not fit (H-ENC4)."""

FIT = "Its slots are its health, so nothing can take their place."
