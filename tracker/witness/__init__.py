"""The API that witnesses import."""
