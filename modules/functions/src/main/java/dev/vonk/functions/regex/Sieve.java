package dev.vonk.functions.regex;

import dev.vonk.data.vector.ByteWords;
import dev.vonk.functions.regex.Term.Anchor;
import dev.vonk.functions.regex.Term.Either;
import dev.vonk.functions.regex.Term.Mark;
import dev.vonk.functions.regex.Term.Run;
import dev.vonk.functions.regex.Term.Sequence;
import java.util.Arrays;
import java.util.List;

/// Which bytes a match can have at each of its first offsets. One pass over a text tests all those offsets at once
/// (the shift-or method), and leaves few places to try the pattern at.
final class Sieve {
    /// How many offsets are tested. Every match has that many bytes.
    private final int width;
    /// For each byte, a bit for each offset at which it cannot stand.
    private final long[] barred = new long[256];
    /// The bytes that a match can have anywhere, and line breaks.
    private final boolean[] used = new boolean[256];

    Sieve(Term pattern) {
        width = Math.min(Integer.SIZE, TermParser.shortest(pattern));
        Arrays.fill(barred, (1L << width) - 1);
        used['\n'] = true;
        used['\r'] = true;
        var _ = allow(pattern, 1);
    }

    /// Takes the offsets at which `term` may start, as bits, and returns those at which it may end.
    private int allow(Term term, int starts) {
        return switch (term) {
            case Mark _, Anchor _ -> starts;
            case Either(Term first, Term second) -> allow(first, starts) | allow(second, starts);
            case Sequence(List<Term> parts) -> {
                int offsets = starts;
                for (Term part : parts) {
                    offsets = allow(part, offsets);
                }
                yield offsets;
            }
            case Run run -> {
                long mostBytes = run.most() * (run.wide() ? 4L : 1L);
                int covered = 0;
                int ends = 0;
                for (int bytes = 0; bytes < Integer.SIZE && bytes <= mostBytes; bytes++) {
                    covered |= bytes < mostBytes ? starts << bytes : 0;
                    ends |= bytes >= run.least() ? starts << bytes : 0;
                }
                for (int each = 0; each < barred.length; each++) {
                    barred[each] &= run.members()[each] ? ~covered : -1;
                    used[each] |= run.members()[each];
                }
                yield ends;
            }
        };
    }

    /// The first index in `from..to` at which a match may start, or -1.
    int first(byte[] data, int from, int to) {
        if (width == 0) {
            return from;
        }
        long[] table = barred;
        long failed = -1;
        int at = from;
        // Bits past the width only move on, so eight of them tell of the last eight bytes.
        for (; at < to && at <= data.length - Long.BYTES; at += Long.BYTES) {
            long word = ByteWords.get(data, at);
            long eight = 0;
            for (int i = 0; i < Long.BYTES; i++) {
                eight |= table[(int) (word >>> Byte.SIZE * i) & table.length - 1] << Long.BYTES - 1 - i;
            }
            failed = failed << Long.BYTES | eight;
            int passed = (int) (~failed >>> width - 1) & 0xFF;
            if (passed != 0) {
                int end = at + Integer.numberOfLeadingZeros(passed << 24) + 1;
                return end <= to ? end - width : -1;
            }
        }
        for (; at < to; at++) {
            failed = failed << 1 | table[data[at] & 0xFF];
            if ((failed >>> width - 1 & 1) == 0) {
                return at + 1 - width;
            }
        }
        return -1;
    }

    /// For a match that ends at `to`, or at a line break before it, the first index from `from` on that it can
    /// reach.
    int earliest(byte[] data, int from, int to) {
        int at = to;
        while (at > from && used[data[at - 1] & 0xFF]) {
            at--;
        }
        return at;
    }
}
