"""The annotators' queue, and the corrections that come out of it."""
