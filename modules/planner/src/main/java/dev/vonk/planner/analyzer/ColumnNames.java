package dev.vonk.planner.analyzer;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.vonk.data.Bytes;
import dev.vonk.data.type.ArrayType;
import dev.vonk.data.type.Collation;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.Field;
import dev.vonk.data.type.IntervalType;
import dev.vonk.data.type.MapType;
import dev.vonk.data.type.Names;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.type.StringType;
import dev.vonk.data.type.StructType;
import dev.vonk.data.type.TimeType;
import dev.vonk.functions.Functions;
import dev.vonk.functions.collation.CollationRules;
import dev.vonk.functions.type.Types;
import dev.vonk.plan.expression.Column;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Expression.Literal;
import dev.vonk.plan.expression.Mode;
import dev.vonk.syntax.Expr;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/// The name that Spark gives a select item with no alias: `sum(x)`, `(a + 1)`. It follows the syntax, so that neither
/// implicit casts nor what a function turns into show in it. A call is written `name(arguments)` unless
/// [CallTemplates] has another form for it.
///
/// One instance serves one item, and is told during its resolution what the syntax leaves open.
final class ColumnNames {
    private final Mode mode;
    private final IdentityHashMap<Expr, Expression> resolved = new IdentityHashMap<>();
    private final IdentityHashMap<Expr, String> spellings = new IdentityHashMap<>();
    private final List<Expr.Name> variables = new ArrayList<>();

    ColumnNames(Mode mode) {
        this.mode = mode;
    }

    void note(Expr expr, Expression result) {
        resolved.put(expr, result);
    }

    void spell(Expr expr, String text) {
        spellings.put(expr, text);
    }

    /// On its own a variable is named like a column, and only inside an expression by `text`.
    void spellVariable(Expr.Name name, String text) {
        spell(name, text);
        variables.add(name);
    }

    /// The text for a name of this query block: the column as it was written, with no qualifier, then its members.
    static String of(Expr.Name name, Reference reference, Scope input) {
        String column =
                name.parts().get(name.parts().size() - reference.members().size() - 1);
        boolean lateral = input.holding(reference.attribute().column()) == null;
        return withMembers(lateral ? "lateralAliasReference(" + column + ")" : column, reference);
    }

    static String ofOuter(Reference reference) {
        return withMembers("outer(" + String.join(".", reference.attribute().fullName()) + ")", reference);
    }

    /// The name that a value has in a struct, at a `position` counted from 0.
    static String ofMember(Expr value, int position) {
        return ofMember(value, "col" + (position + 1));
    }

    static String ofMember(Expr value, String otherwise) {
        return switch (value) {
            case Expr.Alias alias -> alias.name();
            case Expr.Name column -> column.parts().getLast();
            case Expr.Extract extract
            when extract.key() instanceof Expr.Literal(StringType _, Bytes key) -> key.toString();
            default -> otherwise;
        };
    }

    String ofItem(Expr item) {
        return switch (item) {
            case Expr.Alias alias -> alias.name();
            case Expr.Name name
            when name.parts().size() > 1 || isColumn(name) || variables.contains(name) ->
                name.parts().getLast();
            case Expr.Cast cast
            when cast.value() instanceof Expr.Alias || isColumn(cast.value()) -> ofItem(cast.value());
            default -> text(item);
        };
    }

    private boolean isColumn(Expr expr) {
        return expr instanceof Expr.Name && resolved.get(expr) instanceof Column;
    }

    String text(Expr expr) {
        return switch (expr) {
            case Expr.Literal(DataType type, Object value) -> literal(new Literal(type, value));
            case Expr.TypedLiteral typed ->
                resolved.get(typed) instanceof Literal value
                        ? literal(value)
                        : typed.type().sql() + " '" + typed.text() + "'";
            case Expr.Name _, Expr.Over _, Expr.Star _, Expr.ScalarSubquery _, Expr.Exists _ ->
                requireNonNull(spellings.get(expr));
            case Expr.Alias alias -> text(alias.value()) + " AS " + alias.name();
            case Expr.GroupingSets _ -> throw GroupingSets.misplaced();
            case Expr.MultiAlias alias -> text(alias.value());
            case Expr.NamedArgument named -> named.name() + " => " + text(named.value());
            case Expr.Call call -> spellings.containsKey(call) ? spellings.get(call) : call(call);
            case Expr.Cast cast when Types.isNested(cast.type()) -> text(cast.value());
            case Expr.Cast cast ->
                (cast.isTry() ? "TRY_CAST(" : "CAST(") + text(cast.value()) + " AS "
                        + cast.type().sql() + ")";
            case Expr.Case choice -> choice(choice);
            case Expr.TableArgument _ -> throw PythonTables.misplacedTable();
            case Expr.UserCall call ->
                call.arguments().stream().map(this::text).collect(joining(", ", call.name() + "(", ")"));
            case Expr.Extract extract when isMember(extract) -> text(extract.base()) + "." + text(extract.key());
            case Expr.Extract extract -> text(extract.base()) + "[" + text(extract.key()) + "]";
            case Expr.InSubquery in -> "(" + tested(in.values()) + " IN (" + spellings.get(in) + "))";
            case Expr.Lambda lambda -> text(lambda.body());
        };
    }

    private String call(Expr.Call call) {
        if (call.name().equals("from_json")
                && resolved.get(call) instanceof Expression value
                && value.type() instanceof MapType) {
            return "entries";
        }
        if (call.name().equals("when")) {
            return choice(asCase(call.arguments()));
        }
        if (call.name().equals("struct") && CallTemplates.isOperator(call)) {
            return row(call.arguments());
        }
        WithinGroup within = WithinGroup.asNamed(call);
        call = within.call();
        List<String> arguments = new ArrayList<>(call.arguments().size());
        Collation collation = collationOfLiterals(call.name(), call.arguments());
        call.arguments().forEach(argument -> arguments.add(text(argument, collation)));
        if (call.distinct() && !arguments.isEmpty()) {
            arguments.set(0, "DISTINCT " + arguments.getFirst());
        }
        String template = CallTemplates.find(call, resolved);
        String text = template == null
                ? call.name() + "(" + String.join(", ", arguments) + ")"
                : CallTemplates.fill(template, arguments);
        text += within.text(this);
        return call.filter() == null ? text : text + " FILTER (WHERE " + text(call.filter()) + ")";
    }

    /// The text for a call whose `bound` arguments include lambdas.
    String ofHigherOrder(Expr.Call call, List<Expression> bound) {
        List<String> arguments = new ArrayList<>();
        for (Expr argument : call.arguments()) {
            arguments.add(
                    bound.get(arguments.size()) instanceof Expression.Lambda lambda
                            ? "lambdafunction(" + text(argument)
                                    + (", " + Lambdas.PARAMETER)
                                            .repeat(lambda.parameters().size()) + ")"
                            : text(argument));
        }
        String template = CallTemplates.find(call, resolved);
        return CallTemplates.fill(
                template == null ? call.name() + "($*)" : template.replace("$_", Lambdas.PARAMETER), arguments);
    }

    private Collation collationOfLiterals(String function, List<Expr> arguments) {
        return CollationRules.ofLiterals(
                function,
                arguments.stream()
                        .flatMap(each -> Stream.ofNullable(resolved.get(each)))
                        .toList());
    }

    /// A string literal shows the collation that it takes from the strings beside it.
    private String text(Expr expr, Collation collation) {
        return !collation.isBinary() && expr instanceof Expr.Literal(StringType _, Bytes value)
                ? Names.literal(value.toString()) + " collate " + collation.name()
                : text(expr);
    }

    /// `(a, b)` in SQL.
    private String row(List<Expr> values) {
        return IntStream.range(0, values.size())
                .mapToObj(i -> ofMember(values.get(i), i) + ", " + text(values.get(i)))
                .collect(joining(", ", "named_struct(", ")"));
    }

    private static Expr.Case asCase(List<Expr> arguments) {
        List<Expr.When> branches = new ArrayList<>();
        for (int i = 0; i + 1 < arguments.size(); i += 2) {
            branches.add(new Expr.When(arguments.get(i), arguments.get(i + 1)));
        }
        return new Expr.Case(null, branches, arguments.size() % 2 == 1 ? arguments.getLast() : null, null);
    }

    private String choice(Expr.Case choice) {
        StringBuilder text = new StringBuilder("CASE");
        String operand = choice.operand() == null ? null : text(choice.operand());
        Collation collation = collationOfLiterals(
                "when",
                Stream.concat(choice.branches().stream().map(Expr.When::result), Stream.ofNullable(choice.otherwise()))
                        .toList());
        for (Expr.When branch : choice.branches()) {
            String test = text(branch.condition());
            text.append(" WHEN ").append(operand == null ? test : "(" + operand + " = " + test + ")");
            text.append(" THEN ").append(text(branch.result(), collation));
        }
        if (choice.otherwise() != null) {
            text.append(" ELSE ").append(text(choice.otherwise(), collation));
        }
        return text.append(" END").toString();
    }

    /// The left side of IN, where several values count as a struct.
    private String tested(List<Expr> values) {
        if (values.size() == 1) {
            return text(values.getFirst());
        }
        return IntStream.range(0, values.size())
                .mapToObj(i ->
                        "'" + (isColumn(values.get(i)) ? text(values.get(i)) : "_" + i) + "', " + text(values.get(i)))
                .collect(joining(", ", "named_struct(", ")"));
    }

    private String literal(Literal literal) {
        return switch (literal.value()) {
            case null -> "NULL";
            case Bytes bytes
            when literal.type() == SimpleType.BINARY ->
                "X'" + HexFormat.of().withUpperCase().formatHex(bytes.array()) + "'";
            case List<?> elements
            when literal.type() instanceof ArrayType array ->
                elements.stream()
                        .map(element -> literal(new Literal(array.element(), element)))
                        .collect(joining(", ", "ARRAY(", ")"));
            case Object value ->
                switch (literal.type()) {
                    case SimpleType.DATE, SimpleType.TIMESTAMP, SimpleType.TIMESTAMP_NTZ ->
                        literal.type().sql() + " '" + castToString(literal) + "'";
                    case TimeType _ -> "TIME '" + castToString(literal) + "'";
                    case SimpleType.CALENDAR_INTERVAL -> "INTERVAL '" + value + "'";
                    case SimpleType.FLOAT, SimpleType.DOUBLE -> castToString(literal);
                    case IntervalType _, MapType _, StructType _ -> castToString(literal);
                    default -> value.toString();
                };
        };
    }

    private String castToString(Literal literal) {
        return String.valueOf(Constants.fold(Functions.cast(literal, StringType.STRING, mode)));
    }

    private boolean isMember(Expr.Extract extract) {
        DataType type = requireNonNull(resolved.get(extract.base())).type();
        return extract.key() instanceof Expr.Literal key
                && key.type() instanceof StringType
                && (type instanceof ArrayType array ? array.element() : type) instanceof StructType;
    }

    static String withMembers(String column, Reference reference) {
        StringBuilder text = new StringBuilder(column);
        DataType type = reference.attribute().column().type();
        for (String member : reference.members()) {
            text.append(type instanceof MapType ? "[" + member + "]" : "." + member);
            type = switch (type) {
                case MapType map -> map.value();
                case StructType struct ->
                    struct.fields().stream()
                            .filter(field -> field.name().equalsIgnoreCase(member))
                            .findFirst()
                            .map(Field::type)
                            .orElse(SimpleType.NULL);
                default -> type;
            };
        }
        return text.toString();
    }
}
