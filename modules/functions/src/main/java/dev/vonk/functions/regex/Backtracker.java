package dev.vonk.functions.regex;

import dev.vonk.functions.regex.Step.Kind;
import dev.vonk.functions.regex.Term.Anchor;
import dev.vonk.functions.regex.Term.Run;
import dev.vonk.functions.regex.Term.Sequence;
import dev.vonk.functions.regex.TermParser.Parsed;
import dev.vonk.functions.row.Text;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/// Matches the patterns that [TermParser] reads on the bytes themselves. It tries the same choices in the same order as
/// the JDK, less those that the next byte rules out.
final class Backtracker extends Searcher {
    private static final int FAILED = -1;

    private final Step first;
    private final Sieve sieve;
    private final boolean onlyForAscii;
    private final boolean matchesNothing;
    private final boolean anchored;
    private final boolean endsAtEnd;
    /// If the pattern opens with a run of any length, its members: where it fails, it fails in all of that run.
    private final boolean @Nullable [] openingRun;
    /// Indexes in `data`, like the other private positions.
    private final int[] marks;

    private byte[] data = new byte[0];
    private int origin;
    private int limit;
    private int nextTry;

    private Backtracker(Parsed pattern) {
        first = Step.of(pattern.term());
        sieve = new Sieve(pattern.term());
        onlyForAscii = pattern.onlyForAscii();
        matchesNothing = TermParser.shortest(pattern.term()) == 0;
        marks = new int[2 * pattern.groups() + 2];
        Step opening = first;
        while (opening.kind == Kind.MARK) {
            opening = opening.next;
        }
        anchored = opening.kind == Kind.ANCHOR && opening.anchor == Anchor.START;
        endsAtEnd = pattern.term() instanceof Sequence(List<Term> parts)
                && (parts.contains(Anchor.END) || parts.contains(Anchor.END_OF_LAST_LINE));
        openingRun = opening.run.most() == Term.UNBOUNDED ? opening.run.members() : null;
    }

    /// Null for a pattern that it cannot match.
    static @Nullable Backtracker of(Pattern pattern) {
        return TermParser.parse(pattern) instanceof Parsed parsed ? new Backtracker(parsed) : null;
    }

    /// Whether it finds in this text what the JDK would.
    boolean takes(Text searched) {
        return searched.isAscii() || (!onlyForAscii && isPlain(searched));
    }

    /// Whether the text is valid, and has none of the line breaks beyond ASCII. Nor may it have a surrogate pair if
    /// the JDK could find an empty match inside that.
    private boolean isPlain(Text searched) {
        for (int at = searched.endOfAscii(0); at < searched.length(); at = searched.endOfAscii(searched.next(at))) {
            int character = searched.codePoint(at);
            if (character == 0xFFFD
                    || character == 0x85
                    || (character | 1) == 0x2029
                    || (character > Character.MAX_VALUE && matchesNothing)) {
                return false;
            }
        }
        return true;
    }

    @Override
    void begin(Text searched, int from) {
        super.begin(searched, from);
        data = searched.data();
        origin = searched.start() + from;
        limit = searched.start() + searched.length();
        nextTry = endsAtEnd && !anchored ? sieve.earliest(data, origin, limit) : origin;
    }

    @Override
    boolean find() {
        for (int at = nextTry; at <= limit; at = after(at)) {
            at = !anchored ? sieve.first(data, at, limit) : at == origin ? at : FAILED;
            if (at == FAILED) {
                break;
            } else if (isInsideCharacter(at)) {
                continue;
            }
            for (int slot = 2; slot < marks.length; slot++) {
                marks[slot] = origin;
            }
            int matched = match(first, at);
            if (matched != FAILED) {
                start = at - text.start();
                end = matched - text.start();
                nextTry = matched == at ? at + 1 : matched;
                return true;
            }
        }
        nextTry = limit + 1;
        return false;
    }

    private int after(int failure) {
        return 1 + (openingRun == null || isInsideCharacter(failure) ? failure : span(openingRun, failure, limit));
    }

    @Override
    int startOfGroup(int group) {
        return marks[2 * group] - text.start();
    }

    @Override
    int endOfGroup(int group) {
        return marks[2 * group + 1] - text.start();
    }

    /// Where the match of the steps from `from` on ends. A failure leaves the marks as they were.
    private int match(Step from, int position) {
        int at = position;
        for (Step step = from; at != FAILED; step = step.next) {
            while (step.kind == Kind.BYTE) {
                if (at == limit || !step.opens[data[at++] & 0xFF]) {
                    return FAILED;
                }
                step = step.next;
            }
            Kind kind = step.kind;
            if (kind == Kind.RUN) {
                at = longest(step.run, at);
            } else if (kind == Kind.ANCHOR) {
                at = holds(step.anchor, at) ? at : FAILED;
            } else {
                return kind == Kind.ACCEPT ? at : choose(step, at);
            }
        }
        return FAILED;
    }

    /// The steps that must learn whether the rest matches.
    private int choose(Step step, int at) {
        if (step.kind == Kind.MARK) {
            int earlier = marks[step.slot];
            marks[step.slot] = at;
            int matched = match(step.next, at);
            if (matched == FAILED) {
                marks[step.slot] = earlier;
            }
            return matched;
        } else if (step.kind == Kind.FORK) {
            int matched = attempt(step.next, at);
            return matched != FAILED ? matched : attempt(step.other, at);
        }
        return step.kind == Kind.LAZY_RUN ? extend(step, at) : giveBack(step, at);
    }

    private int attempt(Step step, int at) {
        return at == limit || (step.opens[data[at] & 0xFF] && !isInsideCharacter(at)) ? match(step, at) : FAILED;
    }

    private int giveBack(Step step, int from) {
        int least = take(step.run, from, step.run.least());
        int matched = FAILED;
        for (int at = longest(step.run, from); at != FAILED && at >= least && matched == FAILED; at--) {
            matched = attempt(step.next, at);
        }
        return matched;
    }

    private int extend(Step step, int from) {
        int at = take(step.run, from, step.run.least());
        for (int count = step.run.least(); at != FAILED; count++) {
            int matched = attempt(step.next, at);
            if (matched != FAILED || count == step.run.most()) {
                return matched;
            }
            at = take(step.run, at, 1);
        }
        return FAILED;
    }

    /// Where the run ends if it takes all that it can.
    private int longest(Run run, int from) {
        if (run.wide() && (run.least() > 1 || run.most() != Term.UNBOUNDED)) {
            int at = take(run, from, run.least());
            for (int count = run.least(), further; at != FAILED && count < run.most(); count++, at = further) {
                further = take(run, at, 1);
                if (further == FAILED) {
                    break;
                }
            }
            return at;
        }
        int at = span(run.members(), from, from + Math.min(run.most(), limit - from));
        return at - from >= run.least() ? at : FAILED;
    }

    /// Where just `count` characters of the run end.
    private int take(Run run, int from, int count) {
        int at = from;
        for (int taken = 0; taken < count; taken++) {
            if (at == limit || !run.members()[data[at] & 0xFF]) {
                return FAILED;
            }
            do {
                at++;
            } while (isInsideCharacter(at));
        }
        return at;
    }

    private int span(boolean[] members, int from, int to) {
        byte[] bytes = data;
        int at = from;
        while (at < to && members[bytes[at] & 0xFF]) {
            at++;
        }
        return at;
    }

    private boolean isInsideCharacter(int at) {
        return at < limit && data[at] < (byte) 0xC0;
    }

    private boolean holds(Anchor anchor, int at) {
        return switch (anchor) {
            case START -> at == origin;
            case END -> at == limit;
            case END_OF_LAST_LINE -> at == limit || (limit - at <= 2 && isFinalBreak(at));
            case BOUNDARY -> isWord(at - 1) != isWord(at);
            case NO_BOUNDARY -> isWord(at - 1) == isWord(at);
        };
    }

    private boolean isFinalBreak(int at) {
        if (data[at] == '\r') {
            return at + 1 == limit || data[at + 1] == '\n';
        }
        return data[at] == '\n' && at + 1 == limit && (at == origin || data[at - 1] != '\r');
    }

    private boolean isWord(int at) {
        return at >= origin && at < limit && (data[at] == '_' || Character.isLetterOrDigit(data[at]));
    }
}
