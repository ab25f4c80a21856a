"""Fonts and fallback, shaping, white space, break opportunities and bidi."""
