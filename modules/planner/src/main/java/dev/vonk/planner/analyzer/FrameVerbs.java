package dev.vonk.planner.analyzer;

import dev.vonk.data.error.Suggestions;
import dev.vonk.data.error.VonkException;
import dev.vonk.data.type.ArrayType;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.Field;
import dev.vonk.data.type.MapType;
import dev.vonk.data.type.Names;
import dev.vonk.data.type.StringType;
import dev.vonk.data.type.StructType;
import dev.vonk.functions.Functions;
import dev.vonk.functions.type.Types;
import dev.vonk.plan.expression.Column;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Expression.Literal;
import dev.vonk.plan.expression.Mode;
import dev.vonk.plan.logical.LogicalPlan.Assignment;
import dev.vonk.plan.logical.LogicalPlan.Project;
import dev.vonk.syntax.FrameVerb;
import dev.vonk.syntax.Relation;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/// Resolves each [FrameVerb].
final class FrameVerbs {
    private FrameVerbs() {}

    static Resolved resolve(Relation.Verb relation, Context context) {
        Resolved input = context.resolve(relation.input());
        return switch (relation.verb()) {
            case FrameVerb.FillNulls fill -> new MissingValues(input, context).fill(fill);
            case FrameVerb.DropNulls drop -> new MissingValues(input, context).drop(drop);
            case FrameVerb.Replace replace -> new MissingValues(input, context).replace(replace);
            case FrameVerb.Summarize summary -> new Summaries(input, context).summarize(summary);
            case FrameVerb.RepartitionByRange range -> Partitioning.byRange(input, range, context);
            case FrameVerb.RepartitionById byId -> Partitioning.byId(input, byId, context);
            case FrameVerb.Conform(StructType schema) -> {
                List<Expression> columns = List.copyOf(input.scope().columns());
                List<Assignment> assignments = new ArrayList<>();
                for (Field field : schema.fields()) {
                    Expression value = conform(field, input.scope().names(), columns, context);
                    Column column = Column.fresh(field.name(), value);
                    assignments.add(new Assignment(
                            field.hasMetadata() ? column.withMetadata(field.metadata()) : column, value));
                }
                Project project = new Project(input.plan(), assignments);
                yield input.projected(project, Scope.of(project.output()));
            }
        };
    }

    /// The one of `values` that has the name of `wanted`, in its type. A nullable field may be missing.
    private static Expression conform(Field wanted, List<String> names, List<Expression> values, Context context) {
        List<Expression> found = new ArrayList<>();
        for (int i = 0; i < names.size(); i++) {
            if (context.identifiers().same(names.get(i), wanted.name())) {
                found.add(values.get(i));
            }
        }
        String name = Names.quote(wanted.name());
        if (found.size() > 1) {
            throw VonkException.analysis(
                    "AMBIGUOUS_COLUMN_OR_FIELD", found.size() + " columns are called " + name + ".");
        }
        if (found.isEmpty()) {
            if (wanted.nullable()) {
                return new Literal(wanted.type(), null);
            }
            throw VonkException.analysis(
                    "UNRESOLVED_COLUMN.WITH_SUGGESTION",
                    "There is no column " + name + "." + Suggestions.didYouMean(wanted.name(), names));
        }
        Expression value = found.getFirst();
        if (value.nullable() && !wanted.nullable()) {
            throw VonkException.analysis(
                    "NULLABLE_COLUMN_OR_FIELD", name + " may be null, which the schema does not allow.");
        }
        if (value.type() instanceof StructType given
                && wanted.type() instanceof StructType struct
                && !given.equals(struct)) {
            return conformStruct(value, given, struct, context);
        }
        if (value.type() instanceof StringType && !(wanted.type() instanceof StringType)
                || Types.isNested(value.type()) && !hasSameNames(value.type(), wanted.type())) {
            throw VonkException.analysis(
                    "INVALID_COLUMN_OR_FIELD_DATA_TYPE",
                    name + " is " + value.type().sql() + ", which does not fit "
                            + wanted.type().sql() + ".");
        }
        return Functions.cast(
                value, wanted.type(), new Mode(true, context.mode().timeZone()));
    }

    private static Expression conformStruct(Expression value, StructType given, StructType wanted, Context context) {
        List<Expression> members = given.names().stream()
                .map(name -> context.extract(value, Constants.string(name)))
                .toList();
        List<Expression> arguments = new ArrayList<>();
        for (Field field : wanted.fields()) {
            arguments.add(Constants.string(field.name()));
            arguments.add(conform(new Field(field.name(), field.type(), true), given.names(), members, context));
        }
        Expression struct = Functions.bind("named_struct", arguments, context.mode());
        return Functions.bind(
                "when", List.of(Functions.bind("isnotnull", List.of(value), context.mode()), struct), context.mode());
    }

    /// A cast pairs the members of structs by position, which is right only if their names agree.
    private static boolean hasSameNames(DataType from, DataType to) {
        return switch (from) {
            case ArrayType array -> to instanceof ArrayType other && hasSameNames(array.element(), other.element());
            case MapType map -> to instanceof MapType other && hasSameNames(map.entry(), other.entry());
            case StructType struct ->
                to instanceof StructType other
                        && struct.names().equals(other.names())
                        && IntStream.range(0, struct.fields().size())
                                .allMatch(i -> hasSameNames(
                                        struct.types().get(i), other.types().get(i)));
            default -> true;
        };
    }
}
