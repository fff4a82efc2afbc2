"""How large a representation of a concept must be, or may be."""
