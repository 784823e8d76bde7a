"""Between documents and played games: keys of records, solutions, positions and queues."""
