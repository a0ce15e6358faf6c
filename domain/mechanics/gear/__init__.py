"""What creatures carry and spend, for every game that counts it."""
