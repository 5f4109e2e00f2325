package dev.vonk.functions.regex;

import dev.vonk.data.error.VonkException;
import dev.vonk.data.error.VonkException.Kind;
import dev.vonk.data.type.Collation;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.StringType;
import dev.vonk.functions.row.LastRead;
import dev.vonk.functions.row.Text;
import dev.vonk.functions.row.TextWriter;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;

/// A Java regular expression that searches UTF-8 and tells positions in bytes. It makes no `String` for a row.
public final class Regex {
    /// One ASCII character out of a set, or a run of them: `,`, `\s+`, `[a-z]+`. These need no regex engine.
    private static final Pattern SIMPLE = Pattern.compile(
            "(?:[-\\w ,;:/=#@!%&~<>'\"\t\n]|\\\\[dswtn\\p{Punct}]|\\[(?!\\^)(?:[ -Z^-~&&[^&]]|\\\\[dswtn\\p{Punct}])++])(\\+?)");

    /// A pattern that changes from row to row is not worth learning about.
    private static final int SEARCHES_BEFORE_LEARNING = 8;

    private final Matcher matcher;
    private final Characters subject = new Characters();
    /// For a simple pattern, all ones for each of the 256 bytes that it matches.
    private final byte @Nullable [] members;

    private final boolean matchesRuns;
    private Text text = new Text(new byte[0]);
    private int start;
    private int end;
    private int searches;
    private @Nullable Openings openings;
    /// Whether the matcher has been given the text.
    private boolean begun;

    private Regex(String pattern, boolean ignoresCase) {
        matcher = compile(pattern, ignoresCase ? Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE : 0)
                .matcher("");
        Matcher simple = SIMPLE.matcher(pattern);
        members = !ignoresCase && simple.matches() ? new byte[256] : null;
        matchesRuns = members != null && !simple.group(1).isEmpty();
        for (char each = 0; members != null && each < 128; each++) {
            members[each] = (byte) (matcher.reset(String.valueOf(each)).matches() ? -1 : 0);
        }
    }

    public static Pattern compile(String pattern, int flags) {
        try {
            return Pattern.compile(pattern, flags);
        } catch (PatternSyntaxException e) {
            throw new VonkException(
                    Kind.RUNTIME,
                    "INVALID_PARAMETER_VALUE.PATTERN",
                    "'" + pattern + "' is not a regular expression: " + e.getDescription() + ".",
                    e);
        }
    }

    /// For the patterns of a call that searches strings of `type`.
    public static LastRead<Regex> reader(DataType type) {
        boolean ignoresCase =
                type instanceof StringType string && !string.collation().equals(Collation.UTF8_BINARY);
        return new LastRead<>(pattern -> new Regex(pattern, ignoresCase));
    }

    /// The number of groups, or -1 for what is no regular expression.
    static int groupsOf(String pattern) {
        try {
            return Pattern.compile(pattern).matcher("").groupCount();
        } catch (PatternSyntaxException _) {
            return -1;
        }
    }

    /// Starts to search `searched`, which is taken to begin at the byte `from`.
    public Regex in(Text searched, int from) {
        text = searched;
        end = from;
        begun = false;
        if (searches <= SEARCHES_BEFORE_LEARNING && members == null && searches++ == SEARCHES_BEFORE_LEARNING) {
            openings = Openings.of(matcher.pattern());
        }
        return this;
    }

    private boolean findFirst() {
        int first = openings == null ? end : openings.first(text, end);
        if (first < 0) {
            return false;
        }
        begun = true;
        // A pattern with openings looks at nothing before its match.
        return matcher.reset(subject.read(text, first)).find();
    }

    /// Moves to the next match, if there is one.
    public boolean find() {
        byte[] wanted = members;
        if (wanted == null) {
            boolean found = begun ? matcher.find() : findFirst();
            if (found) {
                start = subject.position(matcher.start());
                end = subject.position(matcher.end());
            }
            return found;
        }
        byte[] data = text.data();
        int at = text.start() + end;
        int limit = text.start() + text.length();
        while (at < limit && wanted[data[at] & 0xFF] == 0) {
            at++;
        }
        if (at == limit) {
            return false;
        }
        start = at++ - text.start();
        while (matchesRuns && at < limit && wanted[data[at] & 0xFF] != 0) {
            at++;
        }
        end = at - text.start();
        return true;
    }

    /// After a first match, writes all the text with `replacement` for each match, if the pattern is simple and
    /// that is one byte or none. Matches of such patterns are many and unpredictable, so this loop has no branch
    /// for them.
    boolean replaceAllByBytes(TextWriter out, byte[] replacement) {
        byte[] wanted = members;
        if (wanted == null || replacement.length > 1) {
            return false;
        }
        int written = out.append(text, 0, start).extend(text.length() - start);
        byte[] target = out.data();
        byte[] source = text.data();
        int substitute = replacement.length == 0 ? 0 : replacement[0];
        int dropsAll = replacement.length == 0 ? -1 : 0;
        int joins = matchesRuns ? -1 : 0;
        for (int at = text.start() + start, limit = text.start() + text.length(), previous = 0; at < limit; at++) {
            int member = wanted[source[at] & 0xFF];
            target[written] = (byte) (source[at] & ~member | substitute & member);
            written += 1 + (member & (previous & joins | dropsAll));
            previous = member;
        }
        var _ = out.rewind(written);
        return true;
    }

    /// Where a group of the match starts. One that took no part is empty.
    public int start(int group) {
        return group == 0 ? start : subject.position(Math.max(0, matcher.start(group)));
    }

    public int end(int group) {
        return group == 0 ? end : subject.position(Math.max(0, matcher.end(group)));
    }

    Pattern pattern() {
        return matcher.pattern();
    }

    int groups() {
        return matcher.groupCount();
    }

    /// UTF-8 as the UTF-16 that the JDK searches, in arrays that serve row after row.
    private static final class Characters implements CharSequence {
        private char[] characters = new char[0];
        private int[] positions = new int[0];
        private boolean ascii;
        private int first;
        private int length;

        Characters read(Text text, int from) {
            if (characters.length <= text.length()) {
                characters = new char[TextWriter.checkedSize(text.length() * 3L / 2 + 1)];
            }
            first = from;
            length = 0;
            ascii = text.isAscii();
            if (ascii) {
                length = text.length() - from;
                for (int i = 0; i < length; i++) {
                    characters[i] = (char) text.at(from + i);
                }
                return this;
            }
            if (positions.length < characters.length) {
                positions = new int[characters.length];
            }
            for (int at = from; at < text.length(); at = text.next(at)) {
                positions[length] = at;
                positions[length + 1] = at;
                length += Character.toChars(text.codePoint(at), characters, length);
            }
            positions[length] = text.length();
            return this;
        }

        int position(int index) {
            return ascii ? first + index : positions[index];
        }

        @Override
        public int length() {
            return length;
        }

        @Override
        public char charAt(int index) {
            return characters[index];
        }

        @Override
        public String subSequence(int from, int to) {
            return new String(characters, from, to - from);
        }

        @Override
        public String toString() {
            return subSequence(0, length);
        }
    }
}
