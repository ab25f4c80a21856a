"""Fonts and fallback, shaping, white space and break opportunities."""
