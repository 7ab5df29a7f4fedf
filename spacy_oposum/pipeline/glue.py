from .tokenization import split_joined_words as unglue

__all__ = ["unglue"]
