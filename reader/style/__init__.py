"""How each element looks: the immutable Style and the attribute-state stack."""
