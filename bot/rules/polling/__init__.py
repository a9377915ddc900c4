"""When to read arXiv's stream, what in it is news, and who hears of it."""
