"""The problem bank, and readers of public sets that yield plain rows."""
