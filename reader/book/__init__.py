"""The page-turn API: positions, the page index and the neighbour cache."""
