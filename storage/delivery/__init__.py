"""What waits to be posted, and what has been."""
