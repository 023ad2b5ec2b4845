import inspect
import re

import pytest

import famsql

CLASSES = [kind for name in famsql.__all__ if inspect.isclass(kind := getattr(famsql, name))]
METHODS = [
    method
    for kind in CLASSES
    for name, method in vars(kind).items()
    if inspect.isfunction(method) and not name.startswith("_")
]


@pytest.mark.parametrize("method", METHODS, ids=lambda method: method.__qualname__)
def test_a_public_method_documents_its_parameters_and_returns_exported_types(method):
    signature = inspect.signature(method)
    assert re.findall(r"(?m)^    (\w+): ", inspect.getdoc(method)) == list(signature.parameters)[1:]
    returned = set(re.findall(r"\b[A-Z]\w+", str(signature.return_annotation))) - {"Any", "None", "Iterator"}
    assert returned <= set(famsql.__all__)
