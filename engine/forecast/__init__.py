"""Playing a Rift Walker fight out many times, through `apply`, and making foes to a difficulty with that."""
