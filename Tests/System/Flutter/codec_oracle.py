"""Flutter's own StandardMessageCodec and StandardMethodCodec, as a filter.

It calls the GTK embedder, and needs no display. Each line of input
gets one line of output: Flutter's bytes in hexadecimal, or "refused".

    message VALUE
    call NAME VALUE
    success VALUE
    error CODE MESSAGE VALUE    (a MESSAGE of - is null)
    echo HEX                    (decodes a message, then encodes it again)

A VALUE is null, true, false, `int N`, `double X`, or a kind, a count and that
many items: numbers for string (in UTF-8), uint8, int32, int64, float32 and
float64; values for list; keys and values for map.
"""

import array
import ctypes
import sys
from ctypes import c_bool, c_double, c_int64, c_size_t, c_void_p

ENGINE = ctypes.CDLL("libflutter_linux_gtk.so")

# A kind's array type code, its items' parser and its constructor.
ARRAYS = {
    "string": ("B", int, "fl_value_new_string_sized"),
    "uint8": ("B", int, "fl_value_new_uint8_list"),
    "int32": ("i", int, "fl_value_new_int32_list"),
    "int64": ("q", int, "fl_value_new_int64_list"),
    "float32": ("f", float, "fl_value_new_float32_list"),
    "float64": ("d", float, "fl_value_new_float_list"),
}


def call(function, *arguments):
    """Calls a C function by name or address. Ints, bytes and None are pointers.

    Nothing is freed, as the process is short-lived.
    """
    pointers = (int, bytes, type(None))
    types = [c_void_p if isinstance(a, pointers) else type(a) for a in arguments]
    target = (function, ENGINE) if isinstance(function, str) else function
    return ctypes.CFUNCTYPE(c_void_p, *types)(target)(*arguments)


MESSAGES = call("fl_standard_message_codec_new")
METHODS = call("fl_standard_method_codec_new")

# fl_method_codec_encode_* are not exported, but they are among the virtual
# functions of FlMethodCodecClass, which follow GObjectClass's 17 words.
ENCODE_CALL, _, ENCODE_SUCCESS, ENCODE_ERROR = (c_void_p * 4).from_address(
    c_void_p.from_address(METHODS).value + 17 * ctypes.sizeof(c_void_p)
)


def read_value(words):
    """Builds an FlValue from the next words."""
    kind = next(words)
    if kind == "null":
        return call("fl_value_new_null")
    if kind in ("true", "false"):
        return call("fl_value_new_bool", c_bool(kind == "true"))
    if kind == "int":
        return call("fl_value_new_int", c_int64(int(next(words))))
    if kind == "double":
        return call("fl_value_new_float", c_double(float(next(words))))
    count = int(next(words))
    if kind in ARRAYS:
        code, parse, constructor = ARRAYS[kind]
        items = array.array(code, [parse(next(words)) for _ in range(count)])
        return call(constructor, items.tobytes(), c_size_t(count))
    container = call(f"fl_value_new_{kind}")
    for _ in range(count):
        if kind == "map":
            call("fl_value_set_take", container, read_value(words), read_value(words))
        else:
            call("fl_value_append_take", container, read_value(words))
    return container


def answer(words):
    """The GBytes for one request, or None if Flutter refuses it."""
    request = next(words)
    if request == "call":
        return call(ENCODE_CALL, METHODS, next(words).encode(), read_value(words), None)
    if request == "success":
        return call(ENCODE_SUCCESS, METHODS, read_value(words), None)
    if request == "error":
        code, message = next(words).encode(), next(words).encode()
        message = None if message == b"-" else message
        return call(ENCODE_ERROR, METHODS, code, message, read_value(words), None)
    if request == "echo":
        data = bytes.fromhex(next(words))
        message = call("g_bytes_new", data, c_size_t(len(data)))
        value = call("fl_message_codec_decode_message", MESSAGES, message, None)
    else:
        value = read_value(words)
    return value and call("fl_message_codec_encode_message", MESSAGES, value, None)


def main():
    for line in sys.stdin.buffer:
        encoded = answer(iter(line.decode().split()))
        if encoded:
            start = call("g_bytes_get_data", encoded, None)
            print(ctypes.string_at(start, call("g_bytes_get_size", encoded)).hex())
        else:
            print("refused")


if __name__ == "__main__":
    main()
