"""Training the `tutor` network: its examples, their variations and its trainer."""
