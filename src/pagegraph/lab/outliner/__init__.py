"""Training for the `outliner` variant. `pagegraph.toc` runs what it makes."""
