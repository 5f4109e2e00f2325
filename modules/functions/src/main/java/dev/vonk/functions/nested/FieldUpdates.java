package dev.vonk.functions.nested;

import dev.vonk.data.memory.Scratch;
import dev.vonk.data.type.ArrayType;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.Field;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.type.StructType;
import dev.vonk.data.vector.StructVector;
import dev.vonk.data.vector.Vector;
import dev.vonk.functions.declare.Binding;
import dev.vonk.functions.declare.Constants;
import dev.vonk.functions.declare.Scalar;
import dev.vonk.functions.kernel.Kernel;
import dev.vonk.functions.kernel.Site;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Expression.Literal;
import dev.vonk.plan.expression.Mode;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// `withField` and `dropFields`. A path names a field of the struct, then perhaps a field of that one, and so on.
public final class FieldUpdates {
    private FieldUpdates() {}

    /// Replaces the fields at `path` with `value`, or adds one there. With no `value`, drops them.
    public static Expression bind(
            Expression struct, List<String> path, @Nullable Expression value, boolean caseSensitive, Mode mode) {
        Binding call = new Binding("update_fields", List.of(struct), mode);
        List<StructType> levels = new ArrayList<>();
        List<Integer> descent = new ArrayList<>();
        DataType type = struct.type();
        for (String name : path) {
            if (!(type instanceof StructType level)) {
                throw call.unexpectedType(0, "a struct, as must each field on the way to `" + path.getLast() + "`");
            }
            levels.add(level);
            if (levels.size() < path.size()) {
                descent.add(Extraction.position(level, Constants.string(name), caseSensitive));
                type = level.fields().get(descent.getLast()).type();
            }
        }
        String name = path.getLast();
        List<Field> old = levels.getLast().fields();
        List<Field> fields = new ArrayList<>();
        List<Long> sources = new ArrayList<>();
        for (int i = 0; i <= old.size(); i++) {
            boolean isEnd = i == old.size();
            if (!isEnd
                    && !(caseSensitive
                            ? name.equals(old.get(i).name())
                            : name.equalsIgnoreCase(old.get(i).name()))) {
                fields.add(old.get(i));
                sources.add((long) i);
            } else if (value != null && !(isEnd && sources.contains(-1L))) {
                fields.add(new Field(name, value.type(), value.nullable()));
                sources.add(-1L);
            }
        }
        if (fields.isEmpty()) {
            throw call.mismatch("CANNOT_DROP_ALL_FIELDS", "a struct must keep at least one field");
        }
        StructType result = new StructType(fields);
        for (int depth = descent.size() - 1; depth >= 0; depth--) {
            List<Field> around = new ArrayList<>(levels.get(depth).fields());
            around.set(
                    descent.get(depth),
                    new Field(
                            path.get(depth),
                            result,
                            around.get(descent.get(depth)).nullable()));
            result = new StructType(around);
        }
        Expression boxed = Constructors.boxed(value == null ? Literal.TRUE : value);
        return call.with(
                        struct,
                        boxed,
                        integers(descent.stream().map(Long::valueOf).toList()),
                        integers(sources))
                .declared(result);
    }

    private static Literal integers(List<Long> values) {
        return new Literal(new ArrayType(SimpleType.INT, false), List.copyOf(values));
    }

    /// The first constant leads down to the struct that changes. The second has, for each of its new fields, the
    /// position of the old one, or -1 for the value.
    @Scalar(names = "update_fields", types = "struct, struct, const array, const array -> struct", internal = true)
    static Kernel update(Site site) {
        List<?> descent = (List<?>) site.constant(2);
        List<?> sources = (List<?>) site.constant(3);
        return (arguments, _, scratch) -> updated(
                arguments.getFirst(), descent, sources, Constructors.unboxed(arguments.get(1), scratch), scratch);
    }

    private static Vector updated(Vector vector, List<?> descent, List<?> sources, Vector value, Scratch scratch) {
        StructVector structs = (StructVector) vector.flatten(scratch);
        List<Vector> fields = new ArrayList<>();
        if (descent.isEmpty()) {
            for (Object source : sources) {
                int position = ((Long) source).intValue();
                fields.add(position < 0 ? value : structs.fields().get(position));
            }
        } else {
            int position = ((Long) descent.getFirst()).intValue();
            fields.addAll(structs.fields());
            fields.set(
                    position,
                    updated(fields.get(position), descent.subList(1, descent.size()), sources, value, scratch));
        }
        return new StructVector(fields, structs.nulls(), structs.size());
    }
}
