"""The cabinet's end of the socket to the owner's page. None of it runs on the loop's thread."""
