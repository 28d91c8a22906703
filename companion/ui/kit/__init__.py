"""What the screens are made of: colours, shapes, text, buttons, layouts and sheets. It knows nothing of the app."""
