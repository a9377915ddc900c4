"""Plain text: accents, line breaks and small pieces of English."""
