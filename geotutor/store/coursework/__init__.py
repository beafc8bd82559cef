"""Teachers' problems, sets and assignments, and students' work on them."""
