package dev.vonk.functions.string;

import dev.vonk.functions.declare.Binding;
import dev.vonk.functions.declare.Constants;
import dev.vonk.functions.declare.Scalar;
import dev.vonk.functions.row.Text;
import dev.vonk.functions.row.TextWriter;
import dev.vonk.plan.expression.Expression;

/// Functions whose result is a part of their argument, and so costs no copy.
final class Slices {
    private Slices() {}

    @Scalar(
            names = {"substring", "substr"},
            types = "string, int, int = 2147483647 -> string",
            about = "Some characters from a position on, which counts from 1, or from the end if it is negative.",
            example = "substring('Vonk', 2, 2) => on")
    static Text substring(Text text, int position, int length) {
        // A broken character may take up to three ASCII bytes after it.
        if (position < 0
                && position >= -text.length()
                && text.endOfAscii(Math.max(0, text.length() + position - 3)) == text.length()) {
            return subsequence(text, position, length);
        }
        long first = position < 0 ? (long) text.characters() + position : Math.max(0, position - 1);
        int from = text.skip(0, first);
        return text.narrow(
                from,
                length >= text.length() - Math.min(0, first)
                        ? text.length()
                        : text.skip(from, length + Math.min(0, first)));
    }

    @Scalar(
            names = {"substring", "substr"},
            types = "binary, int, int = 2147483647 -> binary")
    static Text subsequence(Text bytes, int position, int length) {
        long first = position < 0 ? (long) bytes.length() + position : Math.max(0, position - 1);
        int from = Math.clamp(first, 0, bytes.length());
        return bytes.narrow(from, Math.clamp(first + length, from, bytes.length()));
    }

    @Scalar(
            names = "left",
            types = {"string, int -> string"},
            about = "The first characters.",
            example = "left('Vonk', 2) => Vo")
    static Text left(Text text, int length) {
        return substring(text, 1, length);
    }

    @Scalar(names = "left", types = "binary, int -> binary")
    static Text leftBytes(Text bytes, int length) {
        return subsequence(bytes, 1, length);
    }

    @Scalar(
            names = "right",
            types = "string, int -> string",
            about = "The last characters.",
            example = "right('Vonk', 2) => nk")
    static Text right(Text text, int length) {
        return length <= 0 ? text.narrow(0, 0) : substring(text, -length, Integer.MAX_VALUE);
    }

    @Scalar(
            names = "overlay",
            types = "string, string, int, int = -1 -> string",
            about =
                    "The string with another in place of some characters from a position on: by default, as many as that other has.",
            example = "overlay('Vonk' PLACING 'i' FROM 2) => Vink")
    static void overlay(TextWriter out, Text text, Text replacement, int position, int length) {
        int start = text.start();
        int size = text.length();
        out.append(substring(text, 1, position - 1)).append(replacement);
        out.append(substring(
                text.moveTo(start, size),
                position + (length < 0 ? replacement.characters() : length),
                Integer.MAX_VALUE));
    }

    @Scalar(names = "overlay", types = "binary, binary, int, int = -1 -> binary")
    static void overlayBytes(TextWriter out, Text bytes, Text replacement, int position, int length) {
        int start = bytes.start();
        int size = bytes.length();
        out.append(subsequence(bytes, 1, position - 1)).append(replacement);
        out.append(subsequence(
                bytes.moveTo(start, size), position + (length < 0 ? replacement.length() : length), Integer.MAX_VALUE));
    }

    /// Spark's trim functions take the characters first, except for `btrim`.
    @Scalar(
            names = {"trim", "ltrim", "rtrim"},
            types = {"string", "string, string"},
            about = "The string without spaces, or the characters given first, at both ends, the left or the right.",
            example = "trim('  a b ') => a b")
    static Expression bindTrim(Binding call) {
        return call.with(call.arguments().getLast(), call.count() == 1 ? Constants.string(" ") : call.argument(0))
                .declared();
    }

    @Scalar(names = "trim", types = "string, string -> string")
    static Text trim(Text text, Text characters) {
        return trimRight(trimLeft(text, characters), characters);
    }

    @Scalar(
            names = "btrim",
            types = "string, string = ' ' -> string",
            about = "The string without spaces, or the given characters, at both ends.",
            example = "btrim('xaxx', 'x') => a")
    static Text btrim(Text text, Text characters) {
        return trim(text, characters);
    }

    @Scalar(names = "ltrim", types = "string, string -> string")
    static Text trimLeft(Text text, Text characters) {
        int from = 0;
        if (text.length() == 0 || isOtherThan(text.at(0), characters)) {
            return text;
        }
        while (from < text.length() && isAmong(text, from, text.next(from), characters)) {
            from = text.next(from);
        }
        return text.narrow(from, text.length());
    }

    @Scalar(names = "rtrim", types = "string, string -> string")
    static Text trimRight(Text text, Text characters) {
        int to = text.length();
        while (to > 0 && !isOtherThan(text.at(to - 1), characters)) {
            int last = text.previous(to);
            if (!isAmong(text, last, to, characters)) {
                break;
            }
            to = last;
        }
        return text.narrow(0, to);
    }

    /// Settles the usual case, in which one ASCII character is to go and is not there.
    private static boolean isOtherThan(byte edge, Text characters) {
        return characters.length() == 1 && characters.at(0) != edge;
    }

    private static boolean isAmong(Text text, int from, int to, Text characters) {
        for (int at = 0; at < characters.length(); at++) {
            if (characters.at(at) == text.at(from)
                    && characters.hasAt(at, text.data(), text.start() + from, to - from)) {
                return true;
            }
        }
        return false;
    }
}
