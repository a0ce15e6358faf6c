"""Words as people type them, and refusals."""
