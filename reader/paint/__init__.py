"""A placed page to grey pixels."""
