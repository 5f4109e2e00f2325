package dev.vonk.engine.frame;

import dev.vonk.data.Bytes;
import dev.vonk.data.Values;
import dev.vonk.data.error.VonkException;
import dev.vonk.data.memory.Scratch;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.Field;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.type.StringType;
import dev.vonk.data.type.StructType;
import dev.vonk.data.vector.Batch;
import dev.vonk.engine.Job;
import dev.vonk.engine.Result;
import dev.vonk.engine.Session;
import dev.vonk.functions.Coercion;
import dev.vonk.plan.expression.Mode;
import dev.vonk.syntax.Expr;
import dev.vonk.syntax.Expr.Call;
import dev.vonk.syntax.Relation;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/// The DataFrame operations that must see their rows before they have a result or even a schema. They run at once.
public record Reshaping(Session session, Job job) {
    private static final int MOST_CROSSTAB_COLUMNS = 10_000;
    private static final int MOST_TRANSPOSED_ROWS = 500;

    public Relation tail(Relation input, int count) {
        Deque<Batch> last = new ArrayDeque<>();
        long rows = 0;
        try (Result result = session.execute(input, job)) {
            for (Batch batch; (batch = result.next()) != null; ) {
                last.add(batch);
                rows += batch.size();
                while (!last.isEmpty() && rows - last.getFirst().size() >= count) {
                    rows -= last.removeFirst().size();
                }
            }
            if (!last.isEmpty() && rows > count) {
                Batch first = last.removeFirst();
                int skipped = (int) (rows - count);
                last.addFirst(first.slice(skipped, first.size() - skipped, new Scratch()));
            }
            return new Relation.Local(result.schema(), List.copyOf(last));
        }
    }

    /// How often each pair of values occurs: a row for each value of `first`, and a column for each of `second`.
    public Relation crosstab(Relation input, String first, String second) {
        Expr count = Call.of("count", new Expr.Star(List.of(), null, null));
        Map<Object, Map<Object, Object>> counts = new LinkedHashMap<>();
        Set<Object> headings = new TreeSet<>(Values::compare);
        for (List<@Nullable Object> row : session.collect(
                new Relation.Aggregate(input, List.of(label(first), label(second)), List.of(count)), job)) {
            Object heading = Objects.requireNonNull(row.get(1));
            headings.add(heading);
            counts.computeIfAbsent(Objects.requireNonNull(row.get(0)), _ -> new HashMap<>())
                    .put(heading, Objects.requireNonNull(row.get(2)));
        }
        if (headings.size() > MOST_CROSSTAB_COLUMNS) {
            throw VonkException.analysis(
                    "TRANSPOSE_EXCEED_ROW_LIMIT",
                    "A cross table has at most " + MOST_CROSSTAB_COLUMNS + " columns, and `" + second
                            + "` has more values.");
        }
        List<Field> fields = new ArrayList<>(List.of(new Field(first + "_" + second, StringType.STRING, true)));
        headings.forEach(heading -> fields.add(new Field(heading.toString().replace("`", ""), SimpleType.LONG, false)));
        List<List<@Nullable Object>> rows = new ArrayList<>();
        counts.forEach((label, cells) -> {
            List<@Nullable Object> row = new ArrayList<>(List.of(label));
            headings.forEach(heading -> row.add(cells.getOrDefault(heading, 0L)));
            rows.add(row);
        });
        return Relation.Local.of(new StructType(fields), rows);
    }

    /// The values of `index`, or of the first column, become the names of the columns, in their order.
    public Relation transpose(Relation input, @Nullable Expr index) {
        StructType schema = session.schema(input);
        Expr key = index != null ? index : named(schema.names().getFirst());
        List<Field> others = session.schema(new Relation.Drop(input, List.of(), List.of(key)))
                .fields();
        DataType common = others.isEmpty()
                ? StringType.STRING
                : Coercion.commonType(others.stream().map(Field::type).toList(), Mode.of(session.settings()))
                        .orElseThrow(() -> VonkException.analysis(
                                "TRANSPOSE_NO_LEAST_COMMON_TYPE", "The columns to transpose have no type in common."));
        List<Expr> values = new ArrayList<>(List.of(new Expr.Cast(key, StringType.STRING, false, null)));
        others.forEach(field -> values.add(new Expr.Cast(named(field.name()), common, false, null)));
        Relation sorted = new Relation.Sort(
                new Relation.Filter(input, Call.of("isnotnull", key)),
                List.of(new Expr.SortKey(key, true, true)),
                true);
        Expr limit = new Expr.Literal(SimpleType.INT, MOST_TRANSPOSED_ROWS + 1L);
        List<List<@Nullable Object>> given =
                session.collect(new Relation.Project(new Relation.Limit(sorted, limit), values), job);
        if (given.size() > MOST_TRANSPOSED_ROWS) {
            throw VonkException.analysis(
                    "TRANSPOSE_EXCEED_ROW_LIMIT", "At most " + MOST_TRANSPOSED_ROWS + " rows can be transposed.");
        }
        List<Field> fields = new ArrayList<>(List.of(new Field("key", StringType.STRING, false)));
        given.forEach(row -> fields.add(new Field(String.valueOf(row.getFirst()), common, true)));
        List<List<@Nullable Object>> rows = new ArrayList<>();
        for (Field field : others) {
            List<@Nullable Object> row = new ArrayList<>(List.of(Bytes.of(field.name())));
            given.forEach(each -> row.add(each.get(rows.size() + 1)));
            rows.add(row);
        }
        return Relation.Local.of(new StructType(fields), rows);
    }

    private static Expr label(String column) {
        return Call.of(
                "coalesce",
                new Expr.Cast(Statistics.column(column), StringType.STRING, false, null),
                new Expr.Literal(StringType.STRING, Bytes.of("null")));
    }

    private static Expr named(String column) {
        return new Expr.Name(List.of(column), null, null);
    }
}
