"""What a cell or the name of a column says, wherever it stands."""
