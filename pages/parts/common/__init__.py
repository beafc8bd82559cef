"""Parts that the pages of every role use."""
