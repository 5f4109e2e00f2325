package dev.vonk.data.type;

/// How values lie in a vector. Operators know layouts and not types, so few layouts mean few loops to write and
/// compile.
public enum Layout {
    /// One `long` for each value: booleans (0 or 1), integers, days, microseconds, months, unscaled decimals up to
    /// precision 18, and the raw bits of a `double` for both floating-point types.
    LONG,
    /// Decimals above precision 18, and calendar intervals. A vector whose values all fit one `long` may use that
    /// layout instead.
    INT128,
    /// Strings (UTF-8), binary and variants.
    BYTES,
    /// Arrays, and maps as arrays of (key, value) structs.
    LIST,
    STRUCT
}
