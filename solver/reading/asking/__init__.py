"""What a problem asks for: each value's kind, unit, rounding and label. It never chooses a tree; it only checks one."""
