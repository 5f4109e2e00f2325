package dev.vonk.functions.collation;

import dev.vonk.data.error.VonkException;
import dev.vonk.data.type.Collation;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.StringType;
import dev.vonk.functions.Functions;
import dev.vonk.functions.declare.Binding;
import dev.vonk.plan.expression.Call;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Expression.Literal;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/// Binds a call that has a collated argument. A function is declared for plain strings; the lists here say which
/// functions make their strings agree on a collation, which need to compare under it, and which hand it on.
public final class CollationRules {
    /// These search with a [Search], and so cannot ignore accents while they mind case.
    private static final Set<String> SEARCHING = names(
            "contains startswith endswith instr locate position replace split_part substring_index translate trim ltrim rtrim btrim str_to_map");

    /// These take no other collation than UTF8_LCASE.
    private static final Set<String> MATCHING = names(
            "like ilike rlike regexp regexp_like regexp_count regexp_instr regexp_substr regexp_extract regexp_extract_all regexp_replace split");

    private static final Set<String> COMPARING = names("""
            = == != <> <=> < <= > >= in between nullif equal_null greatest least find_in_set array_contains array_position
            array_remove arrays_overlap array_union array_intersect array_except""");

    private static final Set<String> COMBINING = names("""
            if when coalesce nvl ifnull elt concat concat_ws lpad rpad overlay mask levenshtein regexp_replace array
            array_join array_append array_prepend array_insert map_concat""");

    private static final Set<String> CHANGING_CASE = names("upper ucase lower lcase initcap");

    /// The strings in the results of these have the collation of their first string.
    private static final Set<String> HANDING_ON = names("""
            concat concat_ws elt lpad rpad overlay mask substring substr left right repeat reverse hex conv format_string
            printf sentences upper ucase lower lcase initcap replace split_part substring_index translate trim ltrim rtrim
            btrim split regexp_substr regexp_extract regexp_extract_all regexp_replace make_valid_utf8 validate_utf8
            try_validate_utf8 array_join""");

    /// Spark names a call of these by its arguments as they were written.
    private static final Set<String> SHORTHANDS = names("btrim nullif nvl ifnull between equal_null");

    private CollationRules() {}

    /// The collation that a call gives to the literals among its arguments.
    public static Collation ofLiterals(String function, List<Expression> arguments) {
        boolean collated = arguments.stream().anyMatch(argument -> Collations.isCollated(argument.type()));
        return collated
                        && unifies(function)
                        && !SHORTHANDS.contains(function)
                        && Precedence.winner(arguments) instanceof StringType string
                ? string.collation()
                : Collation.UTF8_BINARY;
    }

    public static Expression bind(Binding given) {
        String name = given.name();
        Binding call = given.with(agreeing(given));
        DataType first = Precedence.winner(call.arguments().stream()
                .filter(argument -> Collations.isCollated(argument.type()) || !unifies(name))
                .limit(1)
                .toList());
        Collation collation = first instanceof StringType string ? string.collation() : Collation.UTF8_BINARY;
        requireSupported(call, collation);
        Expression bound = collation.isBinary() ? call.bindAsDeclared() : bindUnder(call, collation);
        if (!HANDING_ON.contains(name) || collation.isBinary()) {
            return bound;
        }
        DataType type = Collations.withStrings(bound.type(), new StringType(collation));
        return bound instanceof Call plain
                ? new Call(plain.function(), plain.arguments(), type, plain.nullable(), plain.traits(), plain.mode())
                : Precedence.convert(bound, type, call.mode());
    }

    /// Whether a bound call's result takes its collation from the call's strings, or from COLLATE.
    public static boolean passesCollationOn(String function) {
        return unifies(function)
                || HANDING_ON.contains(function)
                || Set.of(Collations.COLLATE, Call.CAST, "once").contains(function);
    }

    static VonkException indeterminate(String condition) {
        return VonkException.analysis(
                condition,
                "These strings have different collations, so it is not known how to compare them. Choose one with COLLATE.");
    }

    private static boolean unifies(String name) {
        return SEARCHING.contains(name) || COMPARING.contains(name) || COMBINING.contains(name);
    }

    private static List<Expression> agreeing(Binding call) {
        List<Expression> arguments = new ArrayList<>(call.arguments());
        if (call.name().equals("map")) {
            for (int side = 0; side < 2; side++) {
                List<Expression> alike = IntStream.iterate(side, i -> i < call.count(), i -> i + 2)
                        .mapToObj(call::argument)
                        .toList();
                List<Expression> unified = Precedence.unify(alike, call.mode());
                for (int i = 0; i < unified.size(); i++) {
                    arguments.set(side + 2 * i, unified.get(i));
                }
            }
        }
        return unifies(call.name()) ? Precedence.unify(arguments, call.mode()) : arguments;
    }

    private static void requireSupported(Binding call, Collation collation) {
        String name = call.name();
        if (collation.equals(Collation.INDETERMINATE)
                && (SEARCHING.contains(name)
                        || MATCHING.contains(name)
                        || COMPARING.contains(name)
                        || CHANGING_CASE.contains(name))) {
            throw indeterminate(
                    name.equals("split_part") ? "INDETERMINATE_COLLATION" : "INDETERMINATE_COLLATION_IN_EXPRESSION");
        } else if (SEARCHING.contains(name) && collation.ignoresAccents() && !collation.ignoresCase()) {
            throw call.unexpectedType(0, "a string whose collation minds accents or ignores case");
        } else if (MATCHING.contains(name) && !collation.isBinary() && !collation.equals(Collation.UTF8_LCASE)) {
            throw call.unexpectedType(0, "a string with the collation UTF8_BINARY or UTF8_LCASE");
        }
    }

    /// The few functions that are other code under a collation.
    private static Expression bindUnder(Binding call, Collation collation) {
        String name = call.name();
        if (name.equals("like") && call.count() >= 2) {
            List<Expression> arguments = new ArrayList<>(call.arguments());
            arguments.replaceAll(argument -> call.cast(argument, StringType.STRING));
            return Functions.bind("ilike", arguments, call.mode());
        } else if (name.equals("initcap") && call.count() == 1 && (collation.usesIcu() || collation.ignoresCase())) {
            return call.call("collated_initcap", call.argument(0));
        } else if (name.matches("[lrb]?trim") && call.count() == 2) {
            int text = name.equals("btrim") ? 0 : 1;
            return call.call(
                    "collated_trim",
                    call.argument(text),
                    call.argument(1 - text),
                    name.equals("rtrim") ? Literal.FALSE : Literal.TRUE,
                    name.equals("ltrim") ? Literal.FALSE : Literal.TRUE);
        }
        return call.bindAsDeclared();
    }

    private static Set<String> names(String words) {
        return Set.of(words.split("\\s+"));
    }
}
