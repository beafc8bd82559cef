"""Parts of the annotators' pages."""
