"""What the stream has reported, and how it met the subscriptions."""
