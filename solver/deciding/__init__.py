"""From a beam of trees to `solved`, `unsure` or `refused`."""
