"""Makes the download for the system that it runs on."""
