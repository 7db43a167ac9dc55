"""Training and experiments. Needs the `lab` extra."""
