"""All that differs between Linux, Windows and macOS. No other folder asks which it is on."""
