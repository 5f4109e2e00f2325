package dev.vonk.functions.nested;

import dev.vonk.data.Values;
import dev.vonk.data.type.ArrayType;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.Field;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.type.StructType;
import dev.vonk.data.vector.ListVector;
import dev.vonk.data.vector.StructVector;
import dev.vonk.data.vector.Vector;
import dev.vonk.functions.Coercion;
import dev.vonk.functions.declare.Binding;
import dev.vonk.functions.declare.Constants;
import dev.vonk.functions.declare.Registry;
import dev.vonk.functions.declare.Scalar;
import dev.vonk.functions.kernel.Kernel;
import dev.vonk.functions.kernel.Site;
import dev.vonk.functions.type.Types;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Expression.Literal;
import java.util.ArrayList;
import java.util.List;

/// Functions that make any number of rows from one.
///
/// A generator is declared like a scalar function, with the result `rows`: it gives an array of structs, or a map, and
/// the plan's `Generate` turns each entry into a row, with a column for each member. Under a name that ends in
/// `_outer`, no entries make one row of nulls.
public final class Generators {
    private Generators() {}

    public static boolean exists(String name) {
        return Registry.isGenerator(name);
    }

    public static boolean isOuter(String name) {
        return name.endsWith("_outer");
    }

    /// Whether the entry's position comes before its members.
    public static boolean isNumbered(String name) {
        return name.startsWith("posexplode");
    }

    /// The columns that a bound generator's entries become.
    public static List<Field> members(Expression rows) {
        boolean nullEntries = rows.type() instanceof ArrayType array && array.containsNull();
        return Types.members(Values.elementType(rows.type())).stream()
                .map(member -> new Field(member.name(), member.type(), member.nullable() || nullEntries))
                .toList();
    }

    @Scalar(
            names = {"explode", "explode_outer", "posexplode", "posexplode_outer"},
            types = "array|map -> rows",
            about =
                    "A row for each element or entry. `posexplode` adds its position, and the `_outer` forms give a row of NULLs where there is none.",
            example = "explode(array(7)) => 7")
    static Expression bindExplode(Binding call) {
        if (call.type(0) instanceof ArrayType(DataType element, boolean containsNull)) {
            StructType row = new StructType(List.of(new Field("col", element, containsNull)));
            return new Binding("as_rows", call.arguments(), call.mode()).declared(new ArrayType(row, false));
        }
        return call.argument(0);
    }

    @Scalar(names = "as_rows", types = "array -> array", internal = true)
    static Kernel asRows(Site site) {
        return (arguments, count, scratch) -> {
            ListVector lists = (ListVector) arguments.getFirst().flatten(scratch);
            Vector rows = new StructVector(
                    List.of(lists.elements()), null, lists.elements().size());
            return new ListVector(rows, lists.starts(), lists.lengths(), null, count);
        };
    }

    @Scalar(
            names = {"inline", "inline_outer"},
            types = "array -> rows",
            about =
                    "A row for each struct of an array, with a column for each field. `inline_outer` gives a row of NULLs where there is none.",
            example = "inline(array(struct(7))) => 7")
    static Expression bindInline(Binding call) {
        if (!(Values.elementType(call.type(0)) instanceof StructType)) {
            throw call.unexpectedType(0, "an array of structs");
        }
        return call.argument(0);
    }

    @Scalar(
            names = "stack",
            types = "any, any, any... -> rows",
            about = "The values after the first argument, laid out over that many rows.",
            example = "stack(1, 7) => 7")
    static Expression bindStack(Binding call) {
        int height = height(call);
        List<Expression> values = call.arguments().subList(1, call.count());
        int width = Math.ceilDiv(values.size(), height);
        List<Field> fields = new ArrayList<>();
        for (int column = 0; column < width; column++) {
            List<Expression> cells = new ArrayList<>();
            for (int i = column; i < values.size(); i += width) {
                cells.add(values.get(i));
            }
            fields.add(new Field("col" + column, columnType(cells, call), true));
        }
        StructType row = new StructType(fields);
        List<Expression> rows = new ArrayList<>();
        for (int first = 0; rows.size() < height && first < values.size(); first += width) {
            List<Expression> cells = new ArrayList<>();
            for (int column = 0; column < width; column++) {
                DataType type = fields.get(column).type();
                cells.add(
                        first + column < values.size()
                                ? call.cast(values.get(first + column), type)
                                : new Literal(type, null));
            }
            rows.add(new Binding("struct", cells, call.mode()).declared(row));
        }
        Expression filled = new Binding("array", rows, call.mode()).declared(new ArrayType(row, false));
        return rows.size() == height
                ? filled
                : call.call(
                        "concat",
                        filled,
                        call.call("array_repeat", new Literal(row, null), Constants.integer(height - rows.size())));
    }

    private static int height(Binding call) {
        if (call.type(0) != SimpleType.INT) {
            throw call.unexpectedType(0, "INT");
        } else if (!Constants.isFoldable(call.argument(0))) {
            throw call.mismatch("NON_FOLDABLE_INPUT", "the number of rows must be a constant");
        } else if (Constants.fold(call.argument(0)).value() instanceof Long height && height > 0) {
            return height.intValue();
        }
        throw call.mismatch("VALUE_OUT_OF_RANGE", "the number of rows must be at least 1");
    }

    private static DataType columnType(List<Expression> cells, Binding call) {
        DataType type = SimpleType.NULL;
        for (Expression cell : cells) {
            boolean fits =
                    type == SimpleType.NULL || cell.type() == SimpleType.NULL || Types.haveSameShape(type, cell.type());
            DataType both = fits ? Coercion.wider(type, cell.type(), call.mode(), false) : null;
            if (both == null) {
                throw call.mismatch(
                        "STACK_COLUMN_DIFF_TYPES",
                        "one column would hold both " + type.sql() + " and "
                                + cell.type().sql());
            }
            type = both;
        }
        return type;
    }
}
