package dev.vonk.planner.analyzer;

import dev.vonk.data.Bytes;
import dev.vonk.data.Values;
import dev.vonk.data.error.VonkException;
import dev.vonk.data.type.ArrayType;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.Field;
import dev.vonk.data.type.StringType;
import dev.vonk.data.type.StructType;
import dev.vonk.functions.Functions;
import dev.vonk.functions.nested.FieldUpdates;
import dev.vonk.plan.expression.Call;
import dev.vonk.plan.expression.Expression;
import dev.vonk.syntax.Expr;
import dev.vonk.syntax.SqlParser;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.stream.IntStream;

/// The calls whose results have fields that are named by the syntax.
final class StructCalls {
    private StructCalls() {}

    static Expression struct(Expr.Call call, ExpressionResolver resolver) {
        List<Expression> arguments = new ArrayList<>();
        for (Stars.Item member : members(call, ColumnNames::ofMember, resolver)) {
            arguments.addAll(List.of(Constants.string(member.name()), member.value()));
        }
        return Functions.bind("named_struct", arguments, resolver.context().mode());
    }

    /// `arrays_zip` names a field after its array where that has a name, and otherwise by its position.
    static Expression zip(Expr.Call call, ExpressionResolver resolver) {
        List<Stars.Item> members =
                members(call, (array, position) -> ColumnNames.ofMember(array, String.valueOf(position)), resolver);
        List<Expression> arrays = members.stream().map(Stars.Item::value).toList();
        Call zip = (Call) Functions.bind(call.name(), arrays, resolver.context().mode());
        List<DataType> types = ((StructType) Values.elementType(zip.type())).types();
        StructType entry = new StructType(IntStream.range(0, members.size())
                .mapToObj(i -> new Field(members.get(i).name(), types.get(i), true))
                .toList());
        return new Call(
                zip.function(), zip.arguments(), new ArrayType(entry, false), zip.nullable(), zip.traits(), zip.mode());
    }

    /// The arguments, with stars expanded. `naming` is given each of the others, and its position.
    private static List<Stars.Item> members(
            Expr.Call call, BiFunction<Expr, Integer, String> naming, ExpressionResolver resolver) {
        FunctionCalls.requireScalarSyntax(call);
        List<Stars.Item> members = new ArrayList<>();
        for (Expr argument : call.arguments()) {
            if (argument instanceof Expr.Star star) {
                members.addAll(Stars.expand(star, resolver));
            } else {
                members.add(new Stars.Item(naming.apply(argument, members.size()), resolver.resolve(argument), null));
            }
        }
        return members;
    }

    /// `update_fields(struct, path, value)` is a DataFrame's `withField`, and with no value it is `dropFields`.
    static Expression update(Expr.Call call, ExpressionResolver resolver) {
        List<Expr> arguments = call.arguments();
        if (arguments.size() < 2
                || arguments.size() > 3
                || !(arguments.get(1) instanceof Expr.Literal(StringType _, Bytes written))) {
            throw VonkException.analysis(
                    "WRONG_NUM_ARGS.WITHOUT_SUGGESTION",
                    "`update_fields` takes a struct, a field's name and perhaps a value.");
        }
        List<String> path = written.array().length == 0 ? List.of("") : SqlParser.multipartName(written.toString());
        Context context = resolver.context();
        Expression updated = FieldUpdates.bind(
                resolver.resolve(arguments.getFirst()),
                path,
                arguments.size() == 3 ? resolver.resolve(arguments.getLast()) : null,
                context.identifiers() == Identifiers.EXACT,
                context.mode());
        resolver.spell(call, () -> {
            ColumnNames names = Objects.requireNonNull(resolver.names());
            String change =
                    arguments.size() == 3 ? "WithField(" + names.text(arguments.getLast()) + ")" : "dropfield()";
            return updateText(names.text(arguments.getFirst()), path, change);
        });
        return updated;
    }

    /// Updates that follow one another are written as one call.
    private static String updateText(String struct, List<String> path, String change) {
        String step = path.size() == 1
                ? change
                : "WithField("
                        + updateText(
                                struct.replaceFirst("^update_fields\\(([^,]*),.*", "$1") + "." + path.getFirst(),
                                path.subList(1, path.size()),
                                change)
                        + ")";
        boolean continues = struct.startsWith("update_fields(") && struct.endsWith(")");
        return (continues ? struct.substring(0, struct.length() - 1) : "update_fields(" + struct) + ", " + step + ")";
    }
}
