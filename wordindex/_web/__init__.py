"""The HTTP service and its page: parse a request, call the API, present the result."""
