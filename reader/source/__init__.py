"""A document as sections of text, read in chunks, and its resources."""
