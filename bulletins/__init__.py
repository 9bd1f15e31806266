"""A league's results where people already are: on a wall screen, and in their chat."""
