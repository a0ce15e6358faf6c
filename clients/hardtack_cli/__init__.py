"""The `hardtack` command line."""
