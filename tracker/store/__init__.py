"""What is kept between commands. All of it can be worked out again."""
