"""A solution in a child's words: worked steps, a visit to each argument, and the whole as one formula."""
