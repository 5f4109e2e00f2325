package dev.vonk.functions.regex;

import dev.vonk.data.error.VonkException;
import dev.vonk.data.error.VonkException.Kind;
import dev.vonk.data.type.Collation;
import dev.vonk.data.type.StringType;
import dev.vonk.functions.kernel.Pieces;
import dev.vonk.functions.kernel.Site;
import dev.vonk.functions.row.LastRead;
import dev.vonk.functions.row.Text;
import dev.vonk.functions.row.TextWriter;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;

/// A Java regular expression that searches UTF-8 and tells positions in bytes. It makes no `String` for a row, and
/// gives each text to the quickest [Searcher] that finds what the JDK would.
public final class Regex {
    /// A pattern that changes from row to row is not worth learning about.
    private static final int SEARCHES_BEFORE_LEARNING = 8;

    private final Pattern pattern;
    private final JdkSearcher general;
    private @Nullable Backtracker backtracker;
    private Searcher searcher;
    private int searches;

    private Regex(String written, boolean ignoresCase) {
        pattern = compile(written, ignoresCase ? Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE : 0);
        general = new JdkSearcher(pattern);
        ClassSearcher simple = ClassSearcher.of(pattern);
        searcher = simple == null ? general : simple;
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

    /// For the patterns in the second argument of a call.
    public static LastRead<Regex> reader(Site site) {
        boolean ignoresCase =
                site.type(0) instanceof StringType string && !string.collation().equals(Collation.UTF8_BINARY);
        return new LastRead<>(site, 1, pattern -> new Regex(pattern, ignoresCase));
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
        if (searches <= SEARCHES_BEFORE_LEARNING && searcher == general && searches++ == SEARCHES_BEFORE_LEARNING) {
            general.learnOpenings();
            backtracker = Backtracker.of(pattern);
        }
        if (backtracker != null) {
            searcher = backtracker.takes(searched) ? backtracker : general;
        }
        searcher.begin(searched, from);
        return this;
    }

    /// Moves to the next match, if there is one.
    public boolean find() {
        return searcher.find();
    }

    /// After a first match, writes all the text with `replacement` for each match, if there is a quick way to.
    boolean replaceAllByBytes(TextWriter out, Text replacement) {
        if (replacement.length() > 1 || !(searcher instanceof ClassSearcher simple)) {
            return false;
        }
        simple.replaceAll(out, replacement);
        return true;
    }

    /// Adds the parts of the text between all matches, if there is a quick way to.
    boolean splitByBytes(Pieces out) {
        return searcher instanceof ClassSearcher simple && simple.split(out);
    }

    /// Where a group of the match starts. One that took no part is empty.
    public int start(int group) {
        return group == 0 ? searcher.start : searcher.startOfGroup(group);
    }

    public int end(int group) {
        return group == 0 ? searcher.end : searcher.endOfGroup(group);
    }

    Pattern pattern() {
        return pattern;
    }

    int groups() {
        return general.groups();
    }
}
