"""The recipe for the point matcher of `fast`, whose corpus the encoders learn from too."""
