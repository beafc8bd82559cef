"""Finding a problem in the bank or among a teacher's own, and trying it with other numbers."""
