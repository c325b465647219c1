"""Transports to the real service that fail on cue."""

import httpx


class Flaky(httpx.HTTPTransport):
    """`fault(request)` gives None, `"lose_reply"`, `"refuse"` or a response to put in its place."""

    def __init__(self, fault=lambda request: None):
        super().__init__(verify=False)
        self.fault = fault
        self.requests = []

    def handle_request(self, request):
        self.requests.append(request)
        fault = self.fault(request)
        if isinstance(fault, httpx.Response):
            return fault
        if fault == "refuse":
            raise httpx.ConnectError("refused")
        response = super().handle_request(request)
        if fault == "lose_reply":
            response.close()
            raise httpx.ReadError("cut off")
        return response


def first(*faults):
    """These faults in order, and then none."""
    left = list(faults)
    return Flaky(lambda request: left.pop(0) if left else None)
