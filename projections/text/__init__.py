"""Text that must stay text, in each markup that we write."""
