package dev.vonk.functions.regex;

import dev.vonk.functions.regex.Term.Anchor;
import dev.vonk.functions.regex.Term.Either;
import dev.vonk.functions.regex.Term.Greed;
import dev.vonk.functions.regex.Term.Mark;
import dev.vonk.functions.regex.Term.Run;
import dev.vonk.functions.regex.Term.Sequence;
import java.util.List;
import java.util.function.IntPredicate;

/// A [Term] that is linked to what follows it, for the [Backtracker]. All kinds are one class, so that its loop makes
/// no virtual call.
final class Step {
    enum Kind {
        BYTE,
        /// A run that never has to give characters back.
        RUN,
        GREEDY_RUN,
        LAZY_RUN,
        FORK,
        MARK,
        ANCHOR,
        ACCEPT
    }

    private static final boolean[] ALL = table(_ -> true);

    final Kind kind;
    /// The bytes before which the rest of the pattern can match from here. It may also match at the end of the
    /// text.
    final boolean[] opens;

    Step next = this;
    /// A fork's second choice.
    Step other = this;

    Run run = new Run(ALL, true, 0, 0, Greed.GREEDY);
    Anchor anchor = Anchor.START;
    int slot;

    private Step(Kind kind, boolean[] opens) {
        this.kind = kind;
        this.opens = opens;
    }

    static Step of(Term pattern) {
        return link(pattern, new Step(Kind.ACCEPT, ALL));
    }

    private static Step link(Term term, Step next) {
        return switch (term) {
            case Sequence(List<Term> parts) -> {
                Step first = next;
                for (Term part : parts.reversed()) {
                    first = link(part, first);
                }
                yield first;
            }
            case Either(Term first, Term second) -> {
                Step preferred = link(first, next);
                Step other = link(second, next);
                Step fork = preferred.after(Kind.FORK, table(each -> preferred.opens[each] || other.opens[each]));
                fork.other = other;
                yield fork;
            }
            case Mark(int slot) -> {
                Step mark = next.after(Kind.MARK, next.opens);
                mark.slot = slot;
                yield mark;
            }
            case Anchor anchor -> {
                boolean atEnd = anchor == Anchor.END || anchor == Anchor.END_OF_LAST_LINE;
                Step test = next.after(Kind.ANCHOR, atEnd ? table(each -> each == '\n' || each == '\r') : next.opens);
                test.anchor = anchor;
                yield test;
            }
            case Run run -> {
                boolean[] members = run.members();
                Step step = next.after(
                        kindOf(run, next), table(each -> members[each] || (run.least() == 0 && next.opens[each])));
                step.run = run;
                yield step;
            }
        };
    }

    private static Kind kindOf(Run run, Step next) {
        if (run.least() == 1 && run.most() == 1 && !run.wide()) {
            return Kind.BYTE;
        }
        boolean overlaps = false;
        for (int each = 0; each < ALL.length; each++) {
            overlaps |= run.members()[each] && next.opens[each];
        }
        if (!overlaps || run.least() == run.most() || run.greed() == Greed.POSSESSIVE) {
            return Kind.RUN;
        }
        return run.greed() == Greed.LAZY ? Kind.LAZY_RUN : Kind.GREEDY_RUN;
    }

    /// A step that this one comes after.
    private Step after(Kind earlierKind, boolean[] earlierOpens) {
        Step earlier = new Step(earlierKind, earlierOpens);
        earlier.next = this;
        return earlier;
    }

    private static boolean[] table(IntPredicate holds) {
        boolean[] table = new boolean[256];
        for (int each = 0; each < table.length; each++) {
            table[each] = holds.test(each);
        }
        return table;
    }
}
