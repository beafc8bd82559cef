"""Practice: what a student knows, which problem comes next, and fresh numbers for it."""
