"""The process that runs a submitted file. It imports neither pacspec nor sympy by itself."""
