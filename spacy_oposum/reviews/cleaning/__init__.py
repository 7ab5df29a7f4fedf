"""Step 3: from the cells of one record to a review."""
