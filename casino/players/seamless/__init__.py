"""Players whose money stays with their operator. docs/seamless.md says how it moves."""
