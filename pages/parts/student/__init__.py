"""Parts of the students' pages."""
