"""The default model: S2G's general tree and graph-guided slots, on a pretrained bilingual encoder."""
