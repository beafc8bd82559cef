"""What an annotator does: load the queue, edit trees, and exchange corrections."""
