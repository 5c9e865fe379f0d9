"""ccTalk devices, written from the makers' manuals and sharing no code with the drivers."""
