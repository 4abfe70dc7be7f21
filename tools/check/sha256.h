// SHA-256, as FIPS 180-4 defines it.
#pragma once

#include <stddef.h>

enum { SHA256_HEX_SIZE = 65 };

// The digest as `sha256sum` prints it.
void sha256_hex(const void *bytes, size_t size, char hex[SHA256_HEX_SIZE]);
