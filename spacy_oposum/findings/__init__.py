"""What the reviews say beyond the counts: points, their cost, changes, segments, aspects."""
