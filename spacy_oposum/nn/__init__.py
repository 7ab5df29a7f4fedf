"""The models' equations as plain PyTorch modules. Imports no spaCy."""
