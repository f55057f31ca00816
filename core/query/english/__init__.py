"""What English spelling alone says about which words belong together."""
