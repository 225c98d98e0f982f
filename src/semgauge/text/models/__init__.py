"""Loading models, and running them: embedders, judges, a parser and a summariser."""
