"""Training and scoring the published models in the way that their papers did."""
