"""H-GUN4."""

FIT = "Its weapons have no damage dice for a gun to better."
