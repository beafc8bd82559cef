"""Accounts, sign-in, classes and their grades."""
