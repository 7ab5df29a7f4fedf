"""The recipe for the words, aspects, signs and requests of `fast`."""
