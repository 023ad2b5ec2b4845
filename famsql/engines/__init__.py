"""The three databases behind one interface. Only this package imports a driver."""
