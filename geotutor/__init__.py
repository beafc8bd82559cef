"""The classroom: the service that everything solves through, and the command line."""
