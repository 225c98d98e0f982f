"""One module a command. Each has `register(app)`.

Modules here import the work that they call inside the command, so that `--help` stays quick.
"""
