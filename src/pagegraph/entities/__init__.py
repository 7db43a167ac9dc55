"""Entities: features, decoding and value parsing."""
