"""What the steps of `action.yml` do.

`building` runs the project's own code and gets no token. `reporting` gets the token and runs none of it.
"""
