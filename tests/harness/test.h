// The test harness. Every TEST in every file under tests/ runs; see tests/README.md.
#pragma once

#include <stdbool.h>
#include <stdint.h>

// Sanitizers and emulators reserve much address space, and keep memory of their own resident.
#if defined(EMULATED) || defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
#define SANITIZED
#elif defined(__has_feature)
#if __has_feature(address_sanitizer) || __has_feature(thread_sanitizer)
#define SANITIZED
#endif
#endif

// They also search ten times slower, so the largest samples of random positions are divided by this.
#ifdef SANITIZED
enum { SAMPLE_DIVISOR = 4 };
#else
enum { SAMPLE_DIVISOR = 1 };
#endif

void test_register(const char *file, const char *name, void (*run)(void));

// Each marks the running test as failed unless its condition holds, and returns whether it did.
__attribute__((format(printf, 4, 5))) bool test_check(bool holds, const char *file, int line,
                                                      const char *format, ...);
bool test_check_int(int64_t got, int64_t want, const char *file, int line, const char *expression);
bool test_check_text(const char *got, const char *want, bool whole, const char *file, int line);

// The folder that holds the programs under test, such as "build".
const char *test_build_folder(void);

#define TEST(name)                                                                                           \
    static void name(void);                                                                                  \
    __attribute__((constructor)) static void register_##name(void) {                                         \
        test_register(__FILE__, #name, name);                                                                \
    }                                                                                                        \
    static void name(void)

#define CHECK(condition) test_check(condition, __FILE__, __LINE__, "%s", #condition)
#define CHECK_THAT(condition, ...) test_check(condition, __FILE__, __LINE__, __VA_ARGS__)
#define CHECK_INT(got, want) test_check_int((int64_t)(got), (int64_t)(want), __FILE__, __LINE__, #got)
#define CHECK_TEXT(got, want) test_check_text(got, want, true, __FILE__, __LINE__)
#define CHECK_CONTAINS(got, part) test_check_text(got, part, false, __FILE__, __LINE__)

// Leaves the function where a check fails and going on would make no sense.
#define REQUIRE(condition)                                                                                   \
    do {                                                                                                     \
        if (!(condition)) {                                                                                  \
            test_check(false, __FILE__, __LINE__, "%s", #condition);                                         \
            return;                                                                                          \
        }                                                                                                    \
    } while (0)
