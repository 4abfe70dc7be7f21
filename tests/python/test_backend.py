"""The wheel's tag on macOS. tests/wheel/run installs the wheel."""

import struct
import unittest

import backend


def mach_o(processor, command):
    segment = struct.pack("<2I", 0x19, 72).ljust(72, b"\0")
    return struct.pack("<8I", 0xFEEDFACF, processor, 0, 2, 2, 72 + len(command), 0, 0) + segment + command


class Tags(unittest.TestCase):
    def test_a_mac_wheel_claims_the_programs_own_system_and_processor(self):
        cases = {
            "macosx_11_0_arm64": mach_o(0x0100000C, struct.pack("<6I", 0x32, 24, 1, 0x0B0100, 0x0E0500, 0)),
            "macosx_14_0_x86_64": mach_o(0x01000007, struct.pack("<6I", 0x32, 24, 1, 0x0E0500, 0x0F0000, 0)),
            "macosx_10_13_x86_64": mach_o(0x01000007, struct.pack("<4I", 0x24, 16, 0x0A0D00, 0x0B0000)),
        }
        self.assertEqual(list(map(backend.platform_tag, cases.values())), list(cases))
