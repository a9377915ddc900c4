"""A paper's ids, categories, dates and records."""
