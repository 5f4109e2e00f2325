package dev.vonk.functions.regex;

import dev.vonk.functions.kernel.Pieces;
import dev.vonk.functions.row.Text;
import dev.vonk.functions.row.TextWriter;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/// Searches for one ASCII character out of a set, or for a run of them: `,`, `\s+`, `[a-z]+`.
final class ClassSearcher extends Searcher {
    private static final Pattern SIMPLE = Pattern.compile(
            "(?:[-\\w ,;:/=#@!%&~<>'\"\t\n]|\\\\[dswtn\\p{Punct}]|\\[(?!\\^)(?:[ -Z^-~&&[^&]]|\\\\[dswtn\\p{Punct}])++])(\\+?)");

    /// The quick way to split needs room for a part at each byte.
    private static final int LONGEST_SPLIT = 1 << 12;

    /// All ones for each of the 256 bytes that the pattern matches.
    private final byte[] members = new byte[256];

    private final boolean matchesRuns;

    private ClassSearcher(Matcher trial, boolean matchesRuns) {
        this.matchesRuns = matchesRuns;
        for (char each = 0; each < 128; each++) {
            members[each] = (byte) (trial.reset(String.valueOf(each)).matches() ? -1 : 0);
        }
    }

    /// Null for any other kind of pattern.
    static @Nullable ClassSearcher of(Pattern pattern) {
        Matcher simple = SIMPLE.matcher(pattern.pattern());
        return pattern.flags() == 0 && simple.matches()
                ? new ClassSearcher(pattern.matcher(""), !simple.group(1).isEmpty())
                : null;
    }

    @Override
    boolean find() {
        byte[] data = text.data();
        int at = text.start() + end;
        int limit = text.start() + text.length();
        while (at < limit && members[data[at] & 0xFF] == 0) {
            at++;
        }
        if (at == limit) {
            return false;
        }
        start = at++ - text.start();
        while (matchesRuns && at < limit && members[data[at] & 0xFF] != 0) {
            at++;
        }
        end = at - text.start();
        return true;
    }

    /// Adds the parts between all matches, if there is a quick way to.
    boolean split(Pieces out) {
        boolean quick = !matchesRuns && text.length() <= LONGEST_SPLIT;
        if (quick) {
            out.addBetween(text, members);
        }
        return quick;
    }

    /// After a first match, writes all the text with `replacement`, which is one byte or none, for each match.
    /// Matches of such patterns are many and unpredictable, so this loop has no branch for them.
    void replaceAll(TextWriter out, Text replacement) {
        int written = out.append(text, 0, start).extend(text.length() - start);
        byte[] target = out.data();
        byte[] source = text.data();
        int substitute = replacement.length() == 0 ? 0 : replacement.at(0);
        int dropsAll = replacement.length() == 0 ? -1 : 0;
        int joins = matchesRuns ? -1 : 0;
        for (int at = text.start() + start, limit = text.start() + text.length(), previous = 0; at < limit; at++) {
            int member = members[source[at] & 0xFF];
            target[written] = (byte) (source[at] & ~member | substitute & member);
            written += 1 + (member & (previous & joins | dropsAll));
            previous = member;
        }
        var _ = out.rewind(written);
    }
}
