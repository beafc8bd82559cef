"""One reader for each kind of file. Each gives a worksheet's lines, or items as they stand."""
