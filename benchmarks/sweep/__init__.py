"""Every feature through each interface that people call, at three sizes."""
