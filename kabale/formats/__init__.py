"""Where we write dates otherwise than Django does."""
