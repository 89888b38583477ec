"""Cards by the many conventions in which published games show a connection, a barrier and a road."""
