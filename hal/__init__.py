"""Events, device interfaces and the real drivers."""
