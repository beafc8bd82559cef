"""The published models: S2G (Tsai et al., 2021), KA-S2T (Wu et al., 2020) and their baseline GTS (Xie and Sun, 2019).

Comments cite each paper's equations by number. `docs/internals/papers.md` lists every departure.
"""
