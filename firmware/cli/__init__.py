"""The commands: the only place that chooses hardware and wires the parts together."""
