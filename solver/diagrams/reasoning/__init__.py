"""From a diagram and a question to a tree. No picture is involved."""
