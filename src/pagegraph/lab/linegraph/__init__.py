"""`linegraph`, the successor to GraphNEMR: a graph of lines, learned links, and tags below the line."""

from pagegraph.lab.linegraph.training import train

__all__ = ["train"]
