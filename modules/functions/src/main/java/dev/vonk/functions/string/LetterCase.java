package dev.vonk.functions.string;

import dev.vonk.data.vector.ByteWords;
import dev.vonk.functions.row.Text;
import dev.vonk.functions.row.TextWriter;
import dev.vonk.functions.row.Words;
import java.util.Locale;

/// Changes the case of UTF-8 as the JDK does in the root locale: ASCII eight bytes at a time, the alphabets of Europe
/// and the Near East from a table, and only the rest by way of a `String`.
@SuppressWarnings("ImmutableEnumChecker") // The table only remembers what never changes.
enum LetterCase {
    UPPER('a'),
    LOWER('A');

    private static final int TWO_BYTE_CHARACTERS = 0x800;
    /// A character that changes its length, or depends on its neighbours.
    private static final char IRREGULAR = 1;

    /// Added to ASCII, these set the high bit of each byte from the first letter that changes on, and past the
    /// last.
    private final long fromFirst;

    private final long pastLast;
    /// Filled as characters are met. Threads that race write the same value.
    private final char[] changed = new char[TWO_BYTE_CHARACTERS];

    LetterCase(char first) {
        fromFirst = Words.repeated(0x80 - first);
        pastLast = fromFirst - Words.repeated(26);
    }

    void append(Text text, TextWriter out) {
        int length = text.length();
        int start = out.extend(length);
        byte[] source = text.data();
        byte[] target = out.data();
        int done = 0;
        long seen = 0;
        if (length <= Math.min(source.length - text.start(), target.length - start) - Long.BYTES) {
            for (int from = text.start(); done < length; done += Long.BYTES) {
                long word = ByteWords.get(source, from + done);
                ByteWords.set(target, start + done, change(word));
                seen |= word;
            }
        }
        for (; done < length; done++) {
            target[start + done] = (byte) change(text.at(done));
            seen |= text.at(done);
        }
        if ((seen & Words.HIGH_BITS) != 0) {
            changeBeyondAscii(text, out, start);
        }
    }

    private void changeBeyondAscii(Text text, TextWriter out, int start) {
        byte[] target = out.data();
        for (int at = text.endOfAscii(0); at < text.length(); at = text.endOfAscii(at)) {
            char letter = changeLetter(text.codePoint(at));
            if (letter == IRREGULAR) {
                out.rewind(start).append(change(text.toString()));
                return;
            }
            target[start + at++] = (byte) (0xC0 | letter >> 6);
            target[start + at++] = (byte) (0x80 | letter & 0x3F);
        }
    }

    /// Leaves the bytes beyond ASCII as they are.
    private long change(long word) {
        long low = word & ~Words.HIGH_BITS;
        long isLetter = low + fromFirst & ~(low + pastLast | word) & Words.HIGH_BITS;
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
