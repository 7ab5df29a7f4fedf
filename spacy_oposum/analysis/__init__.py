"""The path from an export to a report, in one process, in several, or on a cluster."""
