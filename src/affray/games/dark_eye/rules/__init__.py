"""State, rules and tactics. Compiled, so it imports only the engine and the messages."""
