"""What reviews praise and complain about, per product and aspect, for spaCy."""
