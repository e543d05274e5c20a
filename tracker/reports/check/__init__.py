"""The gate's verdict, in each of its forms."""
