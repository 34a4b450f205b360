// Reports an integer that loses bits on its way into a narrower signed one. Anything else passes through.

#include <cstdio>
#include <cstdlib>
#include <type_traits>
#include <utility>

inline bool banrye_lapse(const char *file, int line, const char *what, long long value) {
    std::fprintf(stderr, "%s:%d: runtime error: %s%lld does not fit in an int\n", file, line, what, value);
    std::_Exit(1);
}

// C++ defines `1 << 31`, so no sanitizer sees a brute force's loop up to it end at once.
struct banrye_one {
    const char *file;
    int line;
    constexpr operator int() const { return 1; }
};
template <class T> constexpr int operator<<(banrye_one at, T by) {
    return by > 30 ? banrye_lapse(at.file, at.line, "1 << ", by) : 1 << by;
}

// In place of the 0 in `accumulate(first, last, 0)`, which makes the sum an int.
struct banrye_total {
    const char *file;
    int line, sum;
    explicit operator int() const { return sum; }
};
template <class T> banrye_total operator+(banrye_total at, T term) {
    long double sum = (long double)at.sum + term;
    if (sum < -2147483648.0L || sum > 2147483647.0L) banrye_lapse(at.file, at.line, "", (long long)sum);
    at.sum += term;
    return at;
}

template <class To, class From> struct banrye_narrows {
    typedef typename std::decay<From>::type from;
    static const bool value = std::is_same<typename std::decay<To>::type, int>::value &&
                              (std::is_same<from, long>::value || std::is_same<from, long long>::value);
};

template <class To> struct banrye_target {
    const char *file;
    int line;
    // What the target holds, and how the value is combined with that.
    long long held;
    char sign;

    constexpr __int128 result(__int128 value) const {
        return sign == '+' ? held + value : sign == '-' ? held - value : sign == '*' ? held * value : value;
    }
    template <class T> constexpr typename std::enable_if<banrye_narrows<To, T>::value, long long>::type operator()(T &&value) const {
        return result(value) == (int)result(value) ? value : banrye_lapse(file, line, "", result(value));
    }
    template <class T> constexpr typename std::enable_if<!banrye_narrows<To, T>::value, T &&>::type operator()(T &&value) const {
        return std::forward<T>(value);
    }
};

constexpr long long banrye_held(int value) { return value; }
template <class T> constexpr long long banrye_held(const T &) { return 0; }

#define BANRYE_TO(...) (banrye_target<__VA_ARGS__>{__FILE__, __LINE__, 0, '='})
#define BANRYE_INTO(target, sign) (banrye_target<decltype(target)>{__FILE__, __LINE__, banrye_held(target), sign})
