"""Inkleaf beside MuPDF, in fresh processes. `tools/bench` runs this."""
