"""Parts of the teachers' pages."""
