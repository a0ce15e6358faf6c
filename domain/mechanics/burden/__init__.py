"""Health and inventory as one row of slots, in which harm crowds out what is carried."""
