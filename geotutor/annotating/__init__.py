"""Annotators correct trees, and their corrections answer problems."""
