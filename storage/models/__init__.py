"""The record types that all layers share. No module here holds SQL."""
