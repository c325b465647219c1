"""Games: their stored form, and everything that players and workers do to them."""
