"""Helpers that the commands of every feature share: find people, choose groups, fetch rows and build results."""
