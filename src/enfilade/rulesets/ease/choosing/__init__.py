"""What is offered, advised and chosen in ease."""
