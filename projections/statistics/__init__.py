"""The luck of dice that were rolled, and the odds of a fight to come."""
