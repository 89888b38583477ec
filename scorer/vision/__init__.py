"""Photo in, position with doubts out."""
