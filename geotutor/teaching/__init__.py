"""From a worksheet to a class report: importing, approving, assigning, answering and reporting."""
