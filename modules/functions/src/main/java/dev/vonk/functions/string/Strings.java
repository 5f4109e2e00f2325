package dev.vonk.functions.string;

import dev.vonk.data.vector.ByteWords;
import dev.vonk.functions.declare.Scalar;
import dev.vonk.functions.row.Text;
import dev.vonk.functions.row.TextWriter;
import dev.vonk.functions.row.Words;
import java.util.Arrays;
import java.util.Locale;

/// Functions that measure strings or make new ones.
final class Strings {
    private Strings() {}

    @Scalar(
            names = {"length", "len", "char_length", "character_length"},
            types = "string -> int",
            about = "The number of characters in a string, or of bytes in a binary value.",
            example = "length('één') => 3")
    static int length(Text text) {
        return text.characters();
    }

    @Scalar(
            names = {"length", "len", "char_length", "character_length"},
            types = "binary -> int")
    static int byteLength(Text bytes) {
        return bytes.length();
    }

    @Scalar(
            names = "octet_length",
            types = "string|binary -> int",
            about = "The number of bytes.",
            example = "octet_length('één') => 5")
    static int octetLength(Text bytes) {
        return bytes.length();
    }

    @Scalar(
            names = "bit_length",
            types = "string|binary -> int",
            about = "The number of bits.",
            example = "bit_length('ab') => 16")
    static int bitLength(Text bytes) {
        return 8 * bytes.length();
    }

    @Scalar(
            names = "ascii",
            types = "string -> int",
            about = "The code of the first character, or 0.",
            example = "ascii('A') => 65")
    static int ascii(Text text) {
        return text.length() == 0 ? 0 : text.codePoint(0);
    }

    @Scalar(
            names = {"char", "chr"},
            types = "bigint -> string",
            about = "The character with this code, modulo 256.",
            example = "char(65) => A")
    static void character(TextWriter out, long code) {
        if (code >= 0) {
            out.appendCodePoint((int) (code & 0xFF));
        }
    }

    @Scalar(
            names = "initcap",
            types = "string -> string",
            about = "Each word with a capital, and otherwise in small letters. Spaces part the words.",
            example = "initcap('de HEER') => De Heer")
    static void capitalize(TextWriter out, Text text) {
        if (text.isAscii()) {
            int at = out.extend(text.length());
            byte[] data = out.data();
            int previous = ' ';
            for (int i = 0; i < text.length(); i++) {
                int next = text.at(i);
                int letter = (next | 0x20) - 'a';
                int caseBit = (~letter & letter - 26) >> 31 & 0x20;
                data[at + i] = (byte) ((next | caseBit) ^ caseBit & (previous ^ ' ') - 1 >> 31);
                previous = next;
            }
            return;
        }
        String separator = "";
        for (String word : text.toString().split(" ", -1)) {
            out.append(separator).append(word.isEmpty() ? "" : capitalized(word));
            separator = " ";
        }
    }

    private static String capitalized(String word) {
        int letter = word.codePointAt(0);
        String first = Character.toString(letter);
        // A ligature has no capital of its own.
        String capitals = first.toUpperCase(Locale.ROOT);
        boolean splits = capitals.length() > first.length()
                && Character.isLowerCase(letter)
                && Character.toTitleCase(letter) == letter;
        return (splits
                        ? capitals.charAt(0) + capitals.substring(1).toLowerCase(Locale.ROOT)
                        : Character.toString(Character.toTitleCase(letter)))
                + word.toLowerCase(Locale.ROOT)
                        .substring(first.toLowerCase(Locale.ROOT).length());
    }

    @Scalar(names = "reverse", types = "string -> string")
    static void reverse(TextWriter out, Text text) {
        int end = out.extend(text.length()) + text.length();
        byte[] target = out.data();
        if (text.length() >= Long.BYTES && text.isAscii()) {
            for (int done = 0; done < text.length(); done += Long.BYTES) {
                int at = Math.min(done, text.length() - Long.BYTES);
                long word = ByteWords.get(text.data(), text.start() + at);
                ByteWords.set(target, end - Long.BYTES - at, Long.reverseBytes(word));
            }
            return;
        }
        for (int at = 0; at < text.length(); ) {
            if (text.at(at) >= 0) {
                target[end - 1 - at] = text.at(at++);
            } else {
                int next = text.next(at);
                System.arraycopy(text.data(), text.start() + at, target, end - next, next - at);
                at = next;
            }
        }
    }

    @Scalar(
            names = "repeat",
            types = "string, int -> string",
            about = "The string, some number of times.",
            example = "repeat('ab', 2) => abab")
    static void repeatText(TextWriter out, Text text, int times) {
        repeat(out, text, (long) text.length() * times);
    }

    @Scalar(
            names = "space",
            types = "int -> string",
            about = "Some number of spaces.",
            example = "'a' || space(2) || 'b' => a  b")
    static void space(TextWriter out, int count) {
        int at = out.extend(Math.max(0, count));
        Arrays.fill(out.data(), at, at + Math.max(0, count), (byte) ' ');
    }

    @Scalar(
            names = "quote",
            types = "string -> string",
            about = "The string in single quotes, with a backslash before each one inside.",
            example = "quote('a') => 'a'")
    static void quote(TextWriter out, Text text) {
        out.append('\'');
        for (int i = 0; i < text.length(); i++) {
            (text.at(i) == '\'' ? out.append('\\') : out).append((char) text.at(i));
        }
        out.append('\'');
    }

    @Scalar(
            names = {"upper", "ucase"},
            types = "string -> string",
            about = "The string in capitals.",
            example = "upper('Vonk') => VONK")
    static void upper(TextWriter out, Text text) {
        LetterCase.UPPER.append(text, out);
    }

    @Scalar(
            names = {"lower", "lcase"},
            types = "string -> string",
            about = "The string in small letters.",
            example = "lower('Vonk') => vonk")
    static void lower(TextWriter out, Text text) {
        LetterCase.LOWER.append(text, out);
    }

    @Scalar(
            names = "lpad",
            types = "string, int, string = ' ' -> string",
            about = "The string, padded on the left or cut to a length.",
            example = "lpad('7', 3, '0') => 007")
    static void padLeft(TextWriter out, Text text, int length, Text padding) {
        long missing = length - (long) text.characters();
        pad(out, missing, padding);
        out.append(text, 0, missing >= 0 ? text.length() : text.skip(0, length));
    }

    @Scalar(
            names = "rpad",
            types = "string, int, string = ' ' -> string",
            about = "The string, padded on the right or cut to a length.",
            example = "rpad('7', 4, 'ab') => 7aba")
    static void padRight(TextWriter out, Text text, int length, Text padding) {
        long missing = length - (long) text.characters();
        pad(out.append(text, 0, missing >= 0 ? text.length() : text.skip(0, length)), missing, padding);
    }

    private static void pad(TextWriter out, long missing, Text padding) {
        if (missing > 0 && missing <= Long.BYTES && padding.length() == 1) {
            out.appendWord(Words.repeated(padding.at(0)), (int) missing);
        } else if (missing > 0 && padding.length() > 0) {
            int characters = padding.characters();
            repeat(out, padding, missing / characters * padding.length() + padding.skip(0, missing % characters));
        }
    }

    @Scalar(names = "lpad", types = "binary, int, binary = '\0' -> binary")
    static void padBytesLeft(TextWriter out, Text bytes, int length, Text padding) {
        repeat(out, padding, length - (long) bytes.length());
        out.append(bytes.narrow(0, Math.clamp(length, 0, bytes.length())));
    }

    @Scalar(names = "rpad", types = "binary, int, binary = '\0' -> binary")
    static void padBytesRight(TextWriter out, Text bytes, int length, Text padding) {
        out.append(bytes.narrow(0, Math.clamp(length, 0, bytes.length())));
        repeat(out, padding, length - (long) bytes.length());
    }

    /// Adds `bytes` bytes of the padding, over and over.
    private static void repeat(TextWriter out, Text padding, long bytes) {
        if (bytes > 0 && padding.length() > 0) {
            int at = out.extend(bytes);
            for (int i = 0, next = 0; i < bytes; i++) {
                out.data()[at + i] = padding.at(next);
                next = next + 1 == padding.length() ? 0 : next + 1;
            }
        }
    }
}
