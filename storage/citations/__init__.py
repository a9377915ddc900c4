"""What Semantic Scholar has said, and who wants to hear of it."""
