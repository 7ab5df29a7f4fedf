"""Step 2: from the first records to the role of each column."""
