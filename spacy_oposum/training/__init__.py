"""What training needs beside `spacy train`: corpora, seeds, vectors, distillation."""
