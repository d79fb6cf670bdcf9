"""simcord's preview page, made into the try-out. This leans on the private parts of the pinned version."""
