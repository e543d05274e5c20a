"""The site on loopback, kept current. Like `site`, it runs none of the project's code."""
