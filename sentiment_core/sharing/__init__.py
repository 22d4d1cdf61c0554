"""Who is at the other end, and what they may have."""
