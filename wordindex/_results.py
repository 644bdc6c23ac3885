"""What all results share: their JSON form, and the pydantic model that describes it.

To give a result a new key, add a field or a property to its class. `as_dict`, `--json` and the OpenAPI document follow.
A rack query loads this module, so whatever is slow to import is imported where it is used.
"""

from functools import cache
from types import UnionType
from typing import Any, ClassVar, Self, Union, dataclass_transform, get_args, get_origin, get_type_hints, is_typeddict

_SCALARS = frozenset({str, int, float, bool, type(None)})


class Result:
    """`as_dict()` and `dict(result)` give a result's public fields and properties as JSON values.

    A class may list its `_keys`, to put them in another order, or name the attributes that are `_left_out`.
    If a key, say `words`, has another shape in JSON, a property named `_words_json` gives that shape.
    """

    __slots__ = ()
    __iter__ = None  # otherwise Python would iterate by calling __getitem__ with 0, 1, 2 and so on

    _keys: ClassVar[tuple[str, ...]] = ()
    _left_out: ClassVar[tuple[str, ...]] = ()
    _optional_keys: ClassVar[tuple[str, ...]] = ()  # the keys that the class's own `keys` sometimes drops
    _attribute_of: ClassVar[dict[str, str]]

    def __init_subclass__(cls) -> None:
        names = [*cls.__annotations__, *(name for name, member in vars(cls).items() if isinstance(member, property))]
        cls._keys = cls._keys or tuple(name for name in names if name[0] != "_" and name not in cls._left_out)
        cls._attribute_of = {key: f"_{key}_json" if hasattr(cls, f"_{key}_json") else key for key in cls._keys}

    def keys(self) -> tuple[str, ...]:
        return self._keys

    def __getitem__(self, key: str) -> Any:
        if key not in self.keys():
            raise KeyError(key)
        return _as_json(getattr(self, self._attribute_of[key]))

    def as_dict(self) -> dict[str, Any]:
        """This is for attributes that are JSON values already. `FrozenResult` converts its own."""
        return {key: getattr(self, key) for key in self._keys}

    # Pydantic calls these two, so a user's FastAPI route may be annotated with a result's class.
    @classmethod
    def __get_pydantic_core_schema__(cls, source: Any, handler: Any) -> Any:
        serialization = {"type": "function-plain", "function": lambda result: result.as_dict()}
        return {"type": "is-instance", "cls": cls, "ref": f"{cls.__name__}:{id(cls)}", "serialization": serialization}

    @classmethod
    def __get_pydantic_json_schema__(cls, schema: Any, handler: Any) -> Any:
        return handler(model(cls.__name__, cls).__pydantic_core_schema__)


@dataclass_transform(frozen_default=True)
class FrozenResult(Result):
    """A result whose fields are declared as a frozen dataclass's are."""

    def __init_subclass__(cls) -> None:
        from dataclasses import dataclass

        super().__init_subclass__()
        dataclass(frozen=True)(cls)
        # If FastAPI saw a dataclass, it would send the raw fields and not dict(result): an Attempt would lack `found`.
        delattr(cls, "__dataclass_fields__")

    def as_dict(self) -> dict[str, Any]:
        as_dict, attribute_of = {}, self._attribute_of
        for key in self.keys():
            value = getattr(self, attribute_of[key])
            as_dict[key] = value if type(value) in _SCALARS else _as_json(value)
        return as_dict

    def _replace(self, **changes: Any) -> Self:
        return type(self)(**vars(self) | changes)


def _as_json(value: Any) -> Any:
    kind = type(value)
    if kind in _SCALARS:
        return value
    if kind is list or kind is tuple:
        # A list's items are all of one type, so a list of text is simply copied.
        return list(value) if value and type(value[0]) is str else list(map(_as_json, value))
    if kind is dict:
        return {key: _as_json(each) for key, each in value.items()}
    if isinstance(value, Result):
        return value.as_dict()
    return value.isoformat().replace("+00:00", "Z") if hasattr(value, "isoformat") else value


@cache
def model_of(shape: Any) -> Any:
    """The pydantic model of a result's class or a TypedDict. Within a type such as list[Move], each gets its model."""
    if origin := get_origin(shape):
        parts = tuple(map(model_of, get_args(shape)))
        return (Union if origin is UnionType else origin)[parts]
    if is_typeddict(shape) or (isinstance(shape, type) and issubclass(shape, Result)):
        return model(shape.__name__, shape)
    return shape


def model(name: str, shape: Any = None, /, **others: Any) -> Any:
    """A pydantic model with the keys of a result's class or a TypedDict, if one is given, and any others.

    Each of the others is a type, or a pair of a type and a default.
    """
    from pydantic import create_model

    fields = {} if shape is None else _fields_of(shape)
    fields |= {key: each if isinstance(each, tuple) else (each, ...) for key, each in others.items()}
    return create_model(name, **fields)


def _fields_of(shape: Any) -> dict[str, Any]:
    types = get_type_hints(shape)
    if is_typeddict(shape):
        return {key: (model_of(each), ...) for key, each in types.items()}
    fields = {}
    for key, name in shape._attribute_of.items():
        declared = types.get(name) or get_type_hints(getattr(shape, name).fget)["return"]
        fields[key] = model_of(declared), getattr(shape, key) if key in shape._optional_keys else ...
    return fields
