"""Made-up networks for real processes. They are namespaces with no way out of this machine."""
