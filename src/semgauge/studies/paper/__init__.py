"""The paper's materials, and the methods of its notebook where they are not the standard's."""
