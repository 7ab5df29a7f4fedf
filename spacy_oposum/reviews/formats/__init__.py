"""Step 1: from bytes to records. A new format gets a file here and a case in `tables`."""
