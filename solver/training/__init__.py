"""Training, calibrating and scoring. Nothing here imports the web or database libraries."""
