"""Pictures drawn by code. Each takes `unit`, the pixels to a layout unit, and is kept for reuse."""
