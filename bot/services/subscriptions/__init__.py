"""What each channel or user follows, and what they have said about it."""
