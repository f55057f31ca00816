"""From the disk to bytes and text: listing, unpacking and decoding files."""
