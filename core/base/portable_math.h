#pragma once

/// The functions of <cmath> whose last bit differs between C libraries and CPUs, in a form that does not. They use only
/// operations whose result IEEE 754 fixes. A double is within a few units in the last place, except as noted, and a
/// float is within one.
namespace quadshot::math {

/// Above a million radians, the error grows with the angle.
double sin(double x);
double cos(double x);
double tan(double x);
double asin(double x);
double acos(double x);
double atan(double x);
double atan2(double y, double x);
double exp(double x);
double exp2(double x);
double log(double x);
double log2(double x);
/// The error grows with the logarithm of the result.
double pow(double base, double exponent);
double cbrt(double x);
/// The squares must fit a double.
double hypot(double x, double y);

/// Rounded as by glibc's sinf and cosf, with which Cocos2d-x turns its nodes on Linux.
float sin(float x);
float cos(float x);

inline float tan(float x) {
    return static_cast<float>(tan(double{x}));
}
inline float asin(float x) {
    return static_cast<float>(asin(double{x}));
}
inline float acos(float x) {
    return static_cast<float>(acos(double{x}));
}
inline float atan(float x) {
    return static_cast<float>(atan(double{x}));
}
inline float atan2(float y, float x) {
    return static_cast<float>(atan2(double{y}, double{x}));
}
inline float exp(float x) {
    return static_cast<float>(exp(double{x}));
}
inline float exp2(float x) {
    return static_cast<float>(exp2(double{x}));
}
inline float log(float x) {
    return static_cast<float>(log(double{x}));
}
inline float log2(float x) {
    return static_cast<float>(log2(double{x}));
}
inline float pow(float base, float exponent) {
    return static_cast<float>(pow(double{base}, double{exponent}));
}
inline float cbrt(float x) {
    return static_cast<float>(cbrt(double{x}));
}
inline float hypot(float x, float y) {
    return static_cast<float>(hypot(double{x}, double{y}));
}

}  // namespace quadshot::math
