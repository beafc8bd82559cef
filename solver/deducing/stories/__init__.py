"""Deduction from everyday stories: fences and paint, prices and laps, ladders, and one shape made into another."""
