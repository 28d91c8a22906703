"""The state of the app and its devices, with no Kivy: what the screens show and change."""
