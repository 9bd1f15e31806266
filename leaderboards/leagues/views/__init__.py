"""The pages of leagues, and their forms."""
