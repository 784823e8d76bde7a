"""Between documents' data and text or bytes: JSON, share codes and cards."""
