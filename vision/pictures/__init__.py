"""Files and pixels: open a photo or a video, resample it, and undo a shake."""
