"""The default model: small networks over tables of words and subwords."""
