"""Pages that join several apps, and pages about the site as a whole."""
