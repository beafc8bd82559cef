"""What a teacher does: import, approve and assign problems, and read her class's report."""
