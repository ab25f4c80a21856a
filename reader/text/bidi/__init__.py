"""The Unicode bidirectional algorithm (UAX #9). Import it only once right-to-left text appears."""
