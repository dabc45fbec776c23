"""The widgets that a panel and the full screen are assembled from."""
