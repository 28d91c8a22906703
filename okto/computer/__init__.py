"""The computer's play. docs/computer.md says how it works, and how well."""
