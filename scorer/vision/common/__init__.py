"""What both readers use: one copy of each primitive."""
