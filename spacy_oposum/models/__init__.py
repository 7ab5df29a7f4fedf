"""Registered Thinc architectures and objectives over `nn`."""
