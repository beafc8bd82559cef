"""What `geotutor benchmark` measures."""
