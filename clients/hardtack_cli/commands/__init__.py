"""The subcommands, a module for each group. `main.SECTIONS` lists them."""
