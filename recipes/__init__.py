"""What rebuilds the weights in `spacy_oposum/bundled/`. It is not installed."""
