"""Measures of entities and outlines."""
