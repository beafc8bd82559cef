"""The classroom: everything that students, teachers and annotators do with the solver."""
