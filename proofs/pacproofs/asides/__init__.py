"""What the texts construct or assert between their theorems."""
