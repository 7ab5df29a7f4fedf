"""The recipe for the clause segmenter of `fast`."""
