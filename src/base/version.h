#pragma once

#define ISOLDE_VERSION "1.1"
