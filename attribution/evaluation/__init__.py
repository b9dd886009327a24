"""How reliable a method is on texts whose authors are known."""
