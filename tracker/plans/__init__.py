"""Plans to missions: each module reads one way of writing a plan down."""
