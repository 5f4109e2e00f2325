package dev.vonk.functions.regex;

import dev.vonk.functions.regex.Term.Anchor;
import dev.vonk.functions.regex.Term.Either;
import dev.vonk.functions.regex.Term.Greed;
import dev.vonk.functions.regex.Term.Mark;
import dev.vonk.functions.regex.Term.Run;
import dev.vonk.functions.regex.Term.Sequence;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/// Reads the common part of Java's patterns: characters and classes with any quantifier, groups that repeat at most a
/// few times, alternatives, anchors, and the flags `i` and `s` at the start.
///
/// The pattern is known to be valid. What a class holds is not worked out here: the JDK is asked about each byte.
final class TermParser {
    /// @param onlyForAscii whether the terms say nothing of other text
    record Parsed(Term term, int groups, boolean onlyForAscii) {}

    private static final String ESCAPE =
            "\\\\(?:[dDsSwWtnrf \\p{Punct}]|[pP]\\{\\w+}|x\\p{XDigit}{2}|u(?![dD])\\p{XDigit}{4})";
    private static final Pattern CHARACTER =
            Pattern.compile(ESCAPE + "|\\[\\^?+(?:" + ESCAPE + "|[^\\[\\]\\\\])++]|[^\\[\\\\(){|*+?^$]");
    /// A class with these may hold some of the characters beyond ASCII.
    private static final Pattern BEYOND_ASCII = Pattern.compile("\\\\[pPxu]|\\P{ASCII}");

    private static final Pattern FLAGS = Pattern.compile("\\(\\?[is]+\\)");
    private static final Pattern ANCHOR = Pattern.compile("[$^]|\\\\[AzZbB]");
    private static final Pattern OPENING = Pattern.compile("\\((?:(\\?:)|\\?<\\p{Alnum}+>|(?!\\?))");
    private static final Pattern QUANTIFIER = Pattern.compile("(?:([*+?])|\\{(\\d{1,6})(,(\\d{1,6})?)?})([?+]?)");
    private static final Term NOTHING = new Sequence(List.of());

    /// Bounds the depth of the matcher's recursion.
    private static final int MOST_TERMS = 500;

    private final String source;
    private final int flags;
    private String inlineFlags = "";
    private int at;
    private int groups;
    private int terms;
    private boolean onlyForAscii;
    private boolean refused;

    private TermParser(Pattern pattern) {
        source = pattern.pattern();
        flags = pattern.flags();
    }

    /// Null if the pattern has anything else.
    static @Nullable Parsed parse(Pattern pattern) {
        TermParser parser = new TermParser(pattern);
        if (parser.take(FLAGS) instanceof Matcher given) {
            parser.inlineFlags = given.group();
        }
        Term term = parser.alternatives();
        return parser.refused ? null : new Parsed(term, parser.groups, parser.onlyForAscii);
    }

    private @Nullable Matcher take(Pattern token) {
        Matcher matcher = token.matcher(source).region(at, source.length());
        if (!matcher.lookingAt()) {
            return null;
        }
        at = matcher.end();
        return matcher;
    }

    private Term alternatives() {
        List<Term> parts = new ArrayList<>();
        while (!refused && at < source.length() && source.charAt(at) != ')') {
            refused = ++terms > MOST_TERMS;
            if (source.charAt(at) == '|') {
                at++;
                return new Either(new Sequence(parts), alternatives());
            }
            parts.add(term());
        }
        return new Sequence(parts);
    }

    private Term term() {
        if (take(CHARACTER) instanceof Matcher character) {
            return characters(character.group(), times());
        } else if (take(OPENING) instanceof Matcher opening) {
            return group(opening.group(1) == null);
        } else if (take(ANCHOR) instanceof Matcher anchor) {
            return switch (anchor.group()) {
                case "^", "\\A" -> Anchor.START;
                case "\\z" -> Anchor.END;
                case "$", "\\Z" -> Anchor.END_OF_LAST_LINE;
                default -> {
                    onlyForAscii = true;
                    yield anchor.group().equals("\\b") ? Anchor.BOUNDARY : Anchor.NO_BOUNDARY;
                }
            };
        }
        refused = true;
        return NOTHING;
    }

    private record Times(int least, int most, Greed greed) {
        static final Times ONCE = new Times(1, 1, Greed.GREEDY);
    }

    private Times times() {
        if (!(take(QUANTIFIER) instanceof Matcher given)) {
            return Times.ONCE;
        }
        Greed greed =
                given.group(5).isEmpty() ? Greed.GREEDY : given.group(5).equals("?") ? Greed.LAZY : Greed.POSSESSIVE;
        if (given.group(1) instanceof String sign) {
            return new Times(sign.equals("+") ? 1 : 0, sign.equals("?") ? 1 : Term.UNBOUNDED, greed);
        }
        int least = Integer.parseInt(given.group(2));
        int most = given.group(4) != null
                ? Integer.parseInt(given.group(4))
                : given.group(3) == null ? least : Term.UNBOUNDED;
        return new Times(least, most, greed);
    }

    private Term characters(String written, Times times) {
        boolean foldsAllCases = (flags & Pattern.UNICODE_CASE) != 0;
        if (written.charAt(0) >= 0x80 && times.equals(Times.ONCE) && !foldsAllCases) {
            return bytes(written);
        }
        boolean beyondAscii = BEYOND_ASCII.matcher(written).find();
        boolean uneven = foldsAllCases || beyondAscii;
        onlyForAscii |= uneven;
        // The JDK folds the case of a lone letter and of one in a word by different rules.
        refused |= foldsAllCases && beyondAscii;
        Matcher trial = Pattern.compile(inlineFlags + written, flags).matcher("");
        boolean wide = !uneven && trial.reset("é").matches();
        boolean[] members = new boolean[256];
        for (char each = 0; each < members.length; each++) {
            members[each] = each < 0x80 ? trial.reset(String.valueOf(each)).matches() : wide;
        }
        return new Run(members, wide, times.least, times.most, times.greed);
    }

    private static Term bytes(String character) {
        List<Term> parts = new ArrayList<>();
        for (byte each : character.getBytes(StandardCharsets.UTF_8)) {
            boolean[] members = new boolean[256];
            members[each & 0xFF] = true;
            parts.add(new Run(members, false, 1, 1, Greed.GREEDY));
        }
        return new Sequence(parts);
    }

    private Term group(boolean captures) {
        int termsBefore = terms;
        int slot = captures ? 2 * ++groups : 0;
        int groupsBefore = groups;
        Term body = alternatives();
        at++;
        if (refused) {
            return NOTHING;
        }
        Term once = captures ? new Sequence(List.of(new Mark(slot), body, new Mark(slot + 1))) : body;
        Times times = times();
        long written = termsBefore + (terms - termsBefore + 1L) * times.most;
        // The JDK has rules of its own for a repeat that matches nothing, and for the groups inside one.
        refused = written > MOST_TERMS
                || times.greed == Greed.POSSESSIVE
                || (!times.equals(Times.ONCE) && shortest(body) == 0)
                || (times.most > 1 && groups > groupsBefore);
        if (refused) {
            return NOTHING;
        }
        terms = (int) written;
        Term rest = NOTHING;
        for (int count = times.most; count > 0; count--) {
            Term more = new Sequence(List.of(once, rest));
            rest = count <= times.least
                    ? more
                    : times.greed == Greed.LAZY ? new Either(NOTHING, more) : new Either(more, NOTHING);
        }
        return rest;
    }

    /// No match has fewer bytes.
    static int shortest(Term term) {
        return switch (term) {
            case Run run -> run.least();
            case Sequence(List<Term> parts) ->
                parts.stream().mapToInt(TermParser::shortest).sum();
            case Either(Term first, Term second) -> Math.min(shortest(first), shortest(second));
            case Mark _, Anchor _ -> 0;
        };
    }
}
