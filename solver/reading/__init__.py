"""Reading a problem by rule: its numbers and units, what it asks for, the value of pi and the rounding."""
