"""The spaCy components, and where their values are stored."""
