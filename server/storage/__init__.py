"""Redis: the logs, the secrets beside them, and what can be rebuilt from them."""
