"""The reusable abilities that monsters, items and conditions are made of."""
