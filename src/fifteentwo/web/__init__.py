"""The JSON API, the live socket, the pages, and the guards in front of them."""
