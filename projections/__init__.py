"""Read models: they render state or scan entries. Pure."""
