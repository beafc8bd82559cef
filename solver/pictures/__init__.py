"""Opening a picture safely, and reading the print in it."""
