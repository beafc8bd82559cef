"""Training rows composed by program. They only ever teach the network: no template answers a problem."""
