package dev.vonk.functions.regex;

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
    private final int[] barred = new int[256];

    Sieve(Term pattern) {
        width = Math.min(Integer.SIZE, TermParser.shortest(pattern));
        Arrays.fill(barred, -1);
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
        int[] table = barred;
        int last = 1 << width - 1;
        int failed = -1;
        for (int at = from; at < to; at++) {
            failed = failed << 1 | table[data[at] & 0xFF];
            if ((failed & last) == 0) {
                return at + 1 - width;
            }
        }
        return -1;
    }
}
