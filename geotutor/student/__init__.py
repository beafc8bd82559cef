"""What a student does: solve, practise, and answer assignments."""
