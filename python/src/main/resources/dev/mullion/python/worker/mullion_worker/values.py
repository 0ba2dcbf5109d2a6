"""Columns as lists of the Python values that a plain function sees, and such lists as columns."""

import array
import datetime as dt
import decimal
import math
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
import pyarrow as pa
from pyspark.sql import types as sql
from pyspark.sql.conversion import ArrowTableToRowsConversion, LocalDataToArrowConversion

from .task import Task, sql_type

Convert = Callable[[Any], Any]

INTEGER_BITS: dict[type, int] = {
    sql.ByteType: 8,
    sql.ShortType: 16,
    sql.IntegerType: 32,
    sql.LongType: 64,
}
# The classes that Arrow stores as they are.
EXACT: dict[type, type] = {
    **dict.fromkeys(INTEGER_BITS, int),
    sql.BooleanType: bool,
    sql.FloatType: float,
    sql.DoubleType: float,
    sql.StringType: str,
    sql.BinaryType: bytes,
    sql.DateType: dt.date,
}
WIDE = decimal.Context(prec=100, rounding=decimal.ROUND_HALF_UP)


def to_values(column: pa.Array, task: Task) -> list[Any]:
    kind = column.type
    values: list[Any]
    # NumPy makes the objects many times faster than to_pylist.
    if pa.types.is_integer(kind) or pa.types.is_floating(kind):
        if not column.null_count:
            values = column.to_numpy().tolist()
        else:
            boxed = column.fill_null(0).to_numpy().astype(object)
            boxed[column.is_null().to_numpy(zero_copy_only=False)] = None
            values = boxed.tolist()
    elif kind in (pa.string(), pa.bool_(), pa.date32(), pa.timestamp("us")):
        values = column.to_numpy(zero_copy_only=False).tolist()
    elif pa.types.is_timestamp(kind):
        local = sql.TimestampType().fromInternal
        values = [local(micros) for micros in to_values(column.cast(pa.int64()), task)]
    else:
        convert: Any = ArrowTableToRowsConversion._create_converter(
            sql_type(kind), none_on_identity=False, binary_as_bytes=task.binary_as_bytes
        )
        values = [convert(value) for value in column.to_pylist()]
    return values


def lenient_column(values: list[Any], declared: sql.DataType, kind: pa.DataType) -> pa.Array:
    """For a function without Arrow: a value of another type is NULL, and integers wrap around."""
    if set(map(type, values)) <= {EXACT.get(type(declared)), type(None)}:
        try:
            return pa.array(values, kind)
        except (OverflowError, pa.ArrowInvalid, UnicodeError):
            pass
    convert = _lenient(declared)
    return pa.array([convert(value) for value in values], kind)


def cast_column(
    values: list[Any], declared: sql.DataType, kind: pa.DataType, safe: bool
) -> pa.Array:
    """For a function with useArrow: a value of another type is cast, or is an error."""
    if not set(map(type, values)) <= {EXACT.get(type(declared)), type(None)}:
        convert = LocalDataToArrowConversion._create_converter(declared)
        values = [convert(value) for value in values]
    try:
        return pa.array(values, kind)
    except pa.ArrowInvalid:
        return pa.array(values).cast(kind, safe=safe)


def _lenient(declared: sql.DataType) -> Convert:
    convert = _of_value(declared)

    def nullable(value: Any) -> Any:
        if isinstance(value, np.generic):
            value = value.item()
        return None if value is None else convert(value)

    return nullable


def _of_value(declared: sql.DataType) -> Convert:
    if type(declared) in INTEGER_BITS:
        half = 1 << (INTEGER_BITS[type(declared)] - 1)
        return lambda value: (value + half) % (2 * half) - half if _is_long(value) else None
    match declared:
        case sql.BooleanType() | sql.FloatType() | sql.DoubleType():
            exact = EXACT[type(declared)]
            return lambda value: value if isinstance(value, exact) else None
        case sql.StringType():
            return lambda value: _text(value).encode(errors="replace")
        case sql.BinaryType():
            return _binary
        case sql.DecimalType():
            return partial(_decimal, precision=declared.precision, scale=declared.scale)
        case sql.ArrayType():
            element = _lenient(declared.elementType)
            sequences = (list, tuple, array.array, bytes, bytearray)
            return lambda value: list(map(element, value)) if isinstance(value, sequences) else None
        case sql.MapType():
            key, item = _lenient(declared.keyType), _lenient(declared.valueType)
            return lambda value: (
                [(key(k), item(v)) for k, v in value.items()] if isinstance(value, dict) else None
            )
        case sql.StructType():
            return _struct(declared)
        case sql.UserDefinedType():
            stored, serialize = _lenient(declared.sqlType()), declared.serialize
            return lambda value: stored(serialize(value))
        case sql.VariantType():
            return LocalDataToArrowConversion._create_converter(declared)
        case sql.NullType():
            return lambda value: None
    return declared.toInternal


def _is_long(value: object) -> bool:
    return isinstance(value, int) and not isinstance(value, bool) and -(1 << 63) <= value < 1 << 63


def _binary(value: object) -> bytes | None:
    if isinstance(value, str):
        return value.encode()
    return bytes(value) if isinstance(value, (bytes, bytearray)) else None


def _decimal(value: object, precision: int, scale: int) -> decimal.Decimal | None:
    if not isinstance(value, decimal.Decimal) or not value.is_finite():
        return None
    rounded = value.quantize(decimal.Decimal(1).scaleb(-scale), context=WIDE)
    if rounded.copy_abs() >= 10 ** (precision - scale):
        raise ValueError(f"{value} does not fit DECIMAL({precision},{scale}).")
    return rounded


def _struct(declared: sql.StructType) -> Convert:
    names = declared.names
    fields = [_lenient(field.dataType) for field in declared.fields]

    def convert(value: Any) -> tuple[Any, ...]:
        if not isinstance(value, (tuple, list)):
            if not isinstance(value, dict) and not hasattr(value, "__dict__"):
                raise ValueError(f"{value!r} cannot be a {declared.simpleString()}.")
            named = value if isinstance(value, dict) else vars(value)
            value = [named.get(name) for name in names]
        if len(value) != len(names):
            raise ValueError(f"{len(value)} values cannot be a {declared.simpleString()}.")
        return tuple([field(part) for field, part in zip(fields, value, strict=True)])

    return convert


def _text(value: object) -> str:
    """Spark makes a Java object of the value, and takes that object's text."""
    match value:
        case None:
            return "null"
        case bool():
            return "true" if value else "false"
        case float():
            return _double_text(value)
        case list() | set():
            return f"[{', '.join(map(_text, value))}]"
        case dict():
            return "{" + ", ".join(f"{_text(k)}={_text(v)}" for k, v in value.items()) + "}"
    return str(value)


def _double_text(value: float) -> str:
    if not math.isfinite(value):
        return "NaN" if math.isnan(value) else "Infinity" if value > 0 else "-Infinity"
    if value == 0 or 1e-3 <= abs(value) < 1e7:
        return repr(float(value))
    digits, exponent = np.format_float_scientific(value, trim="0").split("e")
    return f"{digits}E{int(exponent)}"
