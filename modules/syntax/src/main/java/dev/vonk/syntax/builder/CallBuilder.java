package dev.vonk.syntax.builder;

import static dev.vonk.syntax.builder.ExpressionBuilder.expression;
import static dev.vonk.syntax.builder.ExpressionBuilder.optional;
import static dev.vonk.syntax.builder.ExpressionBuilder.value;
import static dev.vonk.syntax.builder.NameBuilder.name;
import static dev.vonk.syntax.builder.Rules.unhandled;
import static dev.vonk.syntax.builder.Rules.unsupported;
import static dev.vonk.syntax.grammar.Tokens.origin;
import static dev.vonk.syntax.grammar.Tokens.upperCase;

import dev.vonk.data.error.Origin;
import dev.vonk.syntax.Expr;
import dev.vonk.syntax.Relation;
import dev.vonk.syntax.grammar.SqlGrammar.ArgumentContext;
import dev.vonk.syntax.grammar.SqlGrammar.ArgumentsContext;
import dev.vonk.syntax.grammar.SqlGrammar.CallContext;
import dev.vonk.syntax.grammar.SqlGrammar.ExtractContext;
import dev.vonk.syntax.grammar.SqlGrammar.KeywordCallContext;
import dev.vonk.syntax.grammar.SqlGrammar.LambdaContext;
import dev.vonk.syntax.grammar.SqlGrammar.NamedArgumentContext;
import dev.vonk.syntax.grammar.SqlGrammar.NullTreatmentContext;
import dev.vonk.syntax.grammar.SqlGrammar.OverlayContext;
import dev.vonk.syntax.grammar.SqlGrammar.PlainArgumentContext;
import dev.vonk.syntax.grammar.SqlGrammar.PositionContext;
import dev.vonk.syntax.grammar.SqlGrammar.QualifiedCallContext;
import dev.vonk.syntax.grammar.SqlGrammar.SubstringContext;
import dev.vonk.syntax.grammar.SqlGrammar.TableArgumentContext;
import dev.vonk.syntax.grammar.SqlGrammar.TablePartitioningContext;
import dev.vonk.syntax.grammar.SqlGrammar.TrimContext;
import dev.vonk.syntax.grammar.SqlGrammar.ValueContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.antlr.v4.runtime.ParserRuleContext;
import org.jspecify.annotations.Nullable;

/// Function calls, in all their spellings.
final class CallBuilder {
    /// The functions whose last argument says whether to pass over nulls.
    private static final Set<String> IGNORING_NULLS = Set.of("first", "last", "first_value", "last_value", "any_value");

    /// The window functions that take IGNORE NULLS.
    private static final Set<String> SHIFTING = Set.of("lag", "lead", "nth_value");

    /// With three arguments, these take a bare unit first, and mean the function that they map to.
    private static final Map<String, String> WITH_UNIT = Map.of(
            "timestampadd", "timestampadd",
            "dateadd", "timestampadd",
            "date_add", "timestampadd",
            "timestampdiff", "timestampdiff",
            "datediff", "timestampdiff",
            "date_diff", "timestampdiff",
            "timediff", "timestampdiff");

    private CallBuilder() {}

    static Expr call(String name, ParserRuleContext place, Expr... arguments) {
        return call(name, place, List.of(arguments));
    }

    static Expr call(String name, ParserRuleContext place, List<Expr> arguments) {
        return new Expr.Call(name, List.copyOf(arguments), false, null, origin(place));
    }

    static Expr function(CallContext call) {
        String name = name(call.name()).toLowerCase(Locale.ROOT);
        List<Expr> arguments = new ArrayList<>(arguments(call.arguments()));
        if (arguments.size() == 3 && WITH_UNIT.containsKey(name) && arguments.getFirst() instanceof Expr.Name unit) {
            name = WITH_UNIT.get(name);
            arguments.set(0, LiteralBuilder.of(String.join(".", unit.parts())));
        } else if (arguments.size() == 3
                && WITH_UNIT.containsKey(name)
                && arguments.getFirst() instanceof Expr.Literal) {
            throw Rules.error(
                    "INVALID_PARAMETER_VALUE.DATETIME_UNIT",
                    "The unit of " + name + " is a word with no quotes, such as DAY.",
                    call);
        }
        boolean ignoresNulls = false;
        for (NullTreatmentContext treatment : call.nullTreatment()) {
            if (SHIFTING.contains(name)) {
                ignoresNulls = treatment.IGNORE() != null;
                continue;
            }
            if (!IGNORING_NULLS.contains(name) || arguments.size() != 1) {
                throw unsupported(upperCase(treatment.start) + " NULLS on this call of " + name, treatment);
            }
            arguments.add(LiteralBuilder.of(treatment.IGNORE() != null));
        }
        if (call.withinGroup() != null) {
            QueryBuilder.sortKeys(call.withinGroup().sortKeys()).forEach(key -> arguments.add(key.asArgument()));
        }
        boolean distinct = call.quantifier() != null && call.quantifier().DISTINCT() != null;
        Expr function = new Expr.Call(name, List.copyOf(arguments), distinct, optional(call.filter), origin(call));
        return call.over() == null
                ? function
                : new Expr.Over(
                        function, ignoresNulls, WindowBuilder.window(call.over().window()), origin(call));
    }

    /// `database.function(...)`, whose name in the tree has the dots in it.
    static Expr qualified(Expr qualifier, QualifiedCallContext call, Origin origin) {
        if (!(qualifier instanceof Expr.Name database)) {
            throw Rules.error(
                    "PARSE_SYNTAX_ERROR", "Syntax error: only a database can stand before a function's name.", call);
        }
        return new Expr.Call(
                (String.join(".", database.parts()) + "." + name(call.name())).toLowerCase(Locale.ROOT),
                arguments(call.arguments()),
                false,
                null,
                origin);
    }

    static Expr withKeywords(KeywordCallContext call) {
        List<Expr> values = new ArrayList<>();
        for (ValueContext value : call.getRuleContexts(ValueContext.class)) {
            values.add(value(value));
        }
        return switch (call) {
            case ExtractContext extract -> {
                String field = extract.name() != null ? name(extract.name()) : Strings.text(extract.string());
                yield call("extract", call, LiteralBuilder.of(field), values.getFirst());
            }
            case SubstringContext _ -> call("substring", call, values);
            // As when they are called by name, the characters to remove come first.
            case TrimContext trim ->
                call(trim.LEADING() != null ? "ltrim" : trim.TRAILING() != null ? "rtrim" : "trim", call, values);
            case PositionContext _ -> call("locate", call, values);
            case OverlayContext _ -> call("overlay", call, values);
            default -> throw unhandled(call);
        };
    }

    static List<Expr> arguments(@Nullable ArgumentsContext arguments) {
        return arguments == null ? List.of() : List.copyOf(arguments(arguments.argument()));
    }

    static List<Expr> arguments(List<ArgumentContext> arguments) {
        List<Expr> built = new ArrayList<>();
        for (ArgumentContext argument : arguments) {
            built.add(argument(argument));
        }
        return built;
    }

    private static Expr table(TableArgumentContext table) {
        Relation query = table.query() != null
                ? QueryBuilder.query(table.query())
                : new Relation.Named(NameBuilder.parts(table.multipartName()), origin(table));
        TablePartitioningContext parts = table.tablePartitioning();
        if (parts == null) {
            return new Expr.TableArgument(query, false, List.of(), List.of());
        }
        if (parts.single != null && !parts.single.getText().equalsIgnoreCase("SINGLE")) {
            throw Rules.error("PARSE_SYNTAX_ERROR", "Write WITH SINGLE PARTITION.", parts);
        }
        List<Expr> keys = parts.expressions() != null
                ? ExpressionBuilder.expressions(parts.expressions())
                : parts.expression() != null ? List.of(expression(parts.expression())) : List.of();
        List<Expr.SortKey> order = parts.sortKeys() != null
                ? QueryBuilder.sortKeys(parts.sortKeys())
                : parts.sortKey() != null ? List.of(QueryBuilder.sortKey(parts.sortKey())) : List.of();
        return new Expr.TableArgument(query, parts.single != null, keys, order);
    }

    static Expr argument(ArgumentContext argument) {
        return switch (argument) {
            case PlainArgumentContext plain ->
                ExpressionBuilder.aliased(plain.expression(), plain.name() != null ? plain.name() : plain.bareAlias());
            case NamedArgumentContext named ->
                new Expr.NamedArgument(name(named.name()), argument(named.argument()), origin(named));
            case TableArgumentContext table -> table(table);
            case LambdaContext lambda ->
                new Expr.Lambda(
                        lambda.name() != null ? List.of(name(lambda.name())) : NameBuilder.names(lambda.nameList()),
                        expression(lambda.expression()));
            default -> throw unhandled(argument);
        };
    }
}
