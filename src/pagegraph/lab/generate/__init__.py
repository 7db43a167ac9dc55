"""Generated documents with exact labels."""
