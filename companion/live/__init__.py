"""The live referee. `okto watch` and the app share it, and only `session` touches pixels."""
