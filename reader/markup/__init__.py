"""Source text to tokens, and tokens to well-nested events."""
