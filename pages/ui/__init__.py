"""What the screens share: the lesson frame, the figure component and its parts."""
