"""What the operators know of a text: its layout, its parse, its figures and its names."""
