"""The host's side of the ccTalk bus."""
