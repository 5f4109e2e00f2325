package dev.vonk.functions.nested;

import dev.vonk.data.Values;
import dev.vonk.data.memory.Scratch;
import dev.vonk.data.type.ArrayType;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.Field;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.type.StringType;
import dev.vonk.data.type.StructType;
import dev.vonk.data.vector.ListVector;
import dev.vonk.data.vector.LongVector;
import dev.vonk.data.vector.StructVector;
import dev.vonk.data.vector.Vector;
import dev.vonk.functions.Functions;
import dev.vonk.functions.declare.Binding;
import dev.vonk.functions.declare.Constants;
import dev.vonk.functions.declare.Scalar;
import dev.vonk.functions.declare.Scalar.Nulls;
import dev.vonk.functions.kernel.Kernel;
import dev.vonk.functions.kernel.Merge;
import dev.vonk.functions.kernel.Site;
import dev.vonk.plan.expression.Column;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Expression.Coalesce;
import dev.vonk.plan.expression.Expression.Literal;
import dev.vonk.plan.expression.Mode;
import java.util.ArrayList;
import java.util.List;

/// Making arrays and structs, and measuring collections.
final class Constructors {
    private Constructors() {}

    @Scalar(
            names = "array",
            types = "any...",
            about = "An array of the values.",
            example = "array(1, NULL) => [1, NULL]")
    static Expression bindArray(Binding call) {
        List<Expression> elements = call.unify(call.arguments());
        DataType element =
                elements.isEmpty() ? SimpleType.NULL : elements.getFirst().type();
        return call.with(elements)
                .declared(new ArrayType(element, elements.stream().anyMatch(Expression::nullable)));
    }

    @Scalar(names = "array", types = "any... -> array", nulls = Nulls.NEVER)
    static Kernel array(Site site) {
        return (arguments, count, scratch) -> {
            int length = arguments.size();
            Merge elements = new Merge(Values.elementType(site.type()), Math.multiplyExact(count, length));
            for (int i = 0; i < length; i++) {
                elements.add(arguments.get(i), Lists.steps(i, length, count, scratch));
            }
            return new ListVector(
                    elements.build(scratch),
                    Lists.steps(0, length, count, scratch),
                    Lists.steps(length, 0, count, scratch),
                    null,
                    count);
        };
    }

    @Scalar(
            names = "struct",
            types = "any...",
            about = "A struct of the values, whose fields are named after their columns.",
            example = "struct(1, 'a') => {1, a}")
    static Expression bindStruct(Binding call) {
        List<Field> fields = new ArrayList<>();
        for (Expression value : call.arguments()) {
            String name = value instanceof Column column ? column.name() : "col" + (fields.size() + 1);
            fields.add(new Field(name, value.type(), value.nullable()));
        }
        return call.declared(new StructType(fields));
    }

    @Scalar(
            names = "named_struct",
            types = "any...",
            about = "A struct from names and values in turn.",
            example = "named_struct('a', 1, 'b', 2).b => 2")
    static Expression bindNamedStruct(Binding call) {
        if (call.count() % 2 != 0) {
            throw call.wrongCount("even");
        }
        List<Field> fields = new ArrayList<>();
        List<Expression> values = new ArrayList<>();
        for (int i = 0; i < call.count(); i += 2) {
            if (!(Constants.tryFold(call.argument(i)) instanceof Literal(StringType _, var name))) {
                throw call.mismatch(
                        "CREATE_NAMED_STRUCT_WITHOUT_FOLDABLE_STRING", "each name must be a constant string");
            } else if (name == null) {
                throw call.mismatch("UNEXPECTED_NULL", "a name cannot be NULL");
            } else {
                values.add(call.argument(i + 1));
                fields.add(new Field(
                        name.toString(), call.type(i + 1), values.getLast().nullable()));
            }
        }
        return new Binding("struct", values, call.mode()).declared(new StructType(fields));
    }

    /// `value` in a struct, which is never null: this is how a strict function takes an argument that may be.
    static Expression boxed(Expression value) {
        return Functions.bind("named_struct", List.of(Constants.string("value"), value), Mode.NEUTRAL);
    }

    static Vector unboxed(Vector boxes, Scratch scratch) {
        return ((StructVector) boxes.flatten(scratch)).fields().getFirst();
    }

    @Scalar(names = "struct", types = "any... -> struct", nulls = Nulls.NEVER)
    static Kernel struct(Site site) {
        return (arguments, count, _) -> new StructVector(arguments, null, count);
    }

    @Scalar(
            names = {"size", "cardinality"},
            types = "array|map|void",
            about = "The number of elements or entries. With ANSI off, that of NULL is -1.",
            example = "size(array(1, 2)) => 2")
    static Expression bindSize(Binding call) {
        return call.mode().ansi() ? call.declared() : new Coalesce(List.of(call.declared(), Constants.integer(-1)));
    }

    @Scalar(
            names = {"size", "cardinality"},
            types = "array|map|void -> int")
    static Kernel size(Site site) {
        return (arguments, count, scratch) -> {
            int[] lengths = ((ListVector) arguments.getFirst().flatten(scratch)).lengths();
            long[] sizes = scratch.longs(count);
            for (int i = 0; i < count; i++) {
                sizes[i] = lengths[i];
            }
            return new LongVector(sizes, null, count);
        };
    }
}
