"""What the editor's tabs share."""
