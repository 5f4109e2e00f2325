package dev.vonk.functions.string;

import dev.vonk.functions.row.Text;
import dev.vonk.functions.row.TextWriter;
import java.util.Locale;

/// Changes the case of UTF-8 as the JDK does in the root locale: ASCII eight bytes at a time, the alphabets of Europe
/// and the Near East from a table, and only the rest by way of a `String`.
@SuppressWarnings("ImmutableEnumChecker") // The table only remembers what never changes.
enum LetterCase {
    UPPER('a'),
    LOWER('A');

    private static final long ONES = 0x0101010101010101L;
    private static final int TWO_BYTE_CHARACTERS = 0x800;
    /// A character that changes its length, or depends on its neighbours.
    private static final char IRREGULAR = 1;

    /// The first of the 26 letters that change.
    private final char first;
    /// Filled as characters are met. Threads that race write the same value.
    private final char[] changed = new char[TWO_BYTE_CHARACTERS];

    LetterCase(char first) {
        this.first = first;
    }

    void append(Text text, TextWriter out) {
        int length = text.length();
        int start = out.extend(length);
        byte[] source = text.data();
        byte[] target = out.data();
        int wordsEnd = Math.min(source.length - text.start(), target.length - start) - Long.BYTES;
        for (int at = 0; at < length; ) {
            if (at <= wordsEnd) {
                long word = Text.word(source, text.start() + at);
                TextWriter.putWord(target, start + at, change(word));
                int ascii = Text.leadingAscii(word);
                at += ascii;
                if (ascii == Long.BYTES || at >= length) {
                    continue;
                }
            }
            if (text.at(at) >= 0) {
                target[start + at] = (byte) change(text.at(at++));
                continue;
            }
            char letter = changeLetter(text.codePoint(at));
            if (letter == IRREGULAR) {
                out.rewind(start).append(change(text.toString()));
                return;
            }
            target[start + at++] = (byte) (0xC0 | letter >> 6);
            target[start + at++] = (byte) (0x80 | letter & 0x3F);
        }
    }

    /// Right up to the first byte that is not ASCII.
    private long change(long word) {
        long isLetter = word + (0x80 - first) * ONES & ~(word + (0x80 - first - 26) * ONES) & ONES << 7;
        return word ^ isLetter >>> 2;
    }

    private char changeLetter(int letter) {
        if (letter >= TWO_BYTE_CHARACTERS || letter == 'Σ') {
            return IRREGULAR;
        }
        char known = changed[letter];
        if (known == 0) {
            String other = change(Character.toString(letter));
            boolean regular = other.length() == 1 && other.charAt(0) >= 0x80 && other.charAt(0) < TWO_BYTE_CHARACTERS;
            known = regular ? other.charAt(0) : IRREGULAR;
            changed[letter] = known;
        }
        return known;
    }

    private String change(String text) {
        return this == UPPER ? text.toUpperCase(Locale.ROOT) : text.toLowerCase(Locale.ROOT);
    }
}
