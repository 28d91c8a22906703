"""The `okto` command."""
