package dev.vonk.syntax;

import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// A part of a script. Labels are in lower case. A condition, or the operand of CASE, is held as a query that selects
/// it.
public sealed interface Step {
    /// A statement that has no steps inside it.
    record Plain(Unparsed statement) implements Step {}

    record Block(@Nullable String label, List<Unparsed> declarations, List<Handler> handlers, List<Step> steps)
            implements Step {}

    /// IF and CASE. With an `operand`, each branch's test is a value to compare it with.
    record Choice(@Nullable Unparsed operand, List<Branch> branches, List<Step> otherwise) implements Step {}

    record Branch(Unparsed test, List<Step> steps) {}

    /// WHILE has a `whileTrue`, REPEAT has an `until`, and LOOP has neither.
    record Loop(
            @Nullable String label,
            @Nullable Unparsed whileTrue,
            List<Step> steps,
            @Nullable Unparsed until) implements Step {}

    /// @param row the name that qualifies the query's columns
    record For(@Nullable String label, @Nullable String row, Unparsed query, List<Step> steps) implements Step {}

    /// LEAVE, or ITERATE if `iterates`.
    record Jump(String label, boolean iterates) implements Step {}

    /// @param exits whether its block ends after it has run, rather than going on with the next step
    record Handler(Set<Trigger> triggers, boolean exits, Step action) {}

    /// What a handler is for: a condition's name in upper case, a SQLSTATE, or one of the two constants.
    record Trigger(String text, boolean isState) {
        public static final Trigger ANY_EXCEPTION = new Trigger("SQLEXCEPTION", false);
        public static final Trigger NOT_FOUND = new Trigger("NOT FOUND", false);
    }
}
