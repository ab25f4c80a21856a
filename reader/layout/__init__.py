"""Events to display objects, display objects to slices, slices to pages."""
