"""Whether Byline is working, and why it did what it did."""
