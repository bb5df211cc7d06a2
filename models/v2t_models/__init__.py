"""The lip reader: arrays and frozen dataclasses in and out. Start at `training` and `reading`."""
