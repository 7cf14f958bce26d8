"""The few packets that these tests make up, spelt out as the client would."""

import struct


def speech(text):
    body = struct.pack(">BHH4s", 0, 0x34, 3, b"ENU") + text.encode("utf-16-be") + b"\0\0"
    return struct.pack(">BH", 0xAD, 3 + len(body)) + body


def system_message(text):
    body = struct.pack(">iHBHH4s30s", -1, 0xFFFF, 1, 0, 3, b"ENU", b"System")
    body += text.encode("utf-16-be") + b"\0\0"
    return struct.pack(">BH", 0xAE, 3 + len(body)) + body
