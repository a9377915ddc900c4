"""The client of Semantic Scholar's Graph API: https://api.semanticscholar.org/api-docs/graph."""
