"""TwoZi to TenZi: the throws, and their exact odds."""
