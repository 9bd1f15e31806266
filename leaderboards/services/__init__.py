"""Every write to the derived tables, and the reads that boards and seasons are made of."""
