package dev.vonk.sql;

import dev.vonk.data.type.StructType;
import dev.vonk.engine.Job;
import dev.vonk.engine.Session;
import dev.vonk.syntax.Command;
import dev.vonk.syntax.Expr;
import dev.vonk.syntax.Relation;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;

/// A query. It holds no rows: each action runs it anew.
public final class Dataset<T> implements Iterable<T> {
    private final Session session;
    private final Relation relation;
    private final Function<Row, T> decoder;

    Dataset(Session session, Relation relation, Function<Row, T> decoder) {
        this.session = session;
        this.relation = relation;
        this.decoder = decoder;
    }

    public StructType schema() {
        return session.schema(relation);
    }

    public void createOrReplaceTempView(String name) {
        var _ = session.run(new Command.CreateTemporaryView(name, relation, true), new Job());
    }

    /// Streams the rows, holding only a few megabytes of them at a time. Close the iterator to stop early.
    public RowIterator<T> toLocalIterator() {
        return new RowIterator<>(session.execute(relation, new Job()), decoder);
    }

    /// A loop that leaves early leaves the query paused until the iterator is collected. [#toLocalIterator] can be
    /// closed.
    @Override
    public Iterator<T> iterator() {
        return toLocalIterator();
    }

    @Override
    public void forEach(Consumer<? super T> action) {
        try (RowIterator<T> rows = toLocalIterator()) {
            rows.forEachRemaining(action);
        }
    }

    public List<T> collectAsList() {
        List<T> rows = new ArrayList<>();
        forEach(rows::add);
        return rows;
    }

    public long count() {
        Expr count = Expr.Call.of("count", new Expr.Star(List.of(), null, null));
        return new Dataset<>(
                        session, new Relation.Aggregate(relation, List.of(), List.of(count)), row -> row.getLong(0))
                .collectAsList()
                .getFirst();
    }

    public void show() {
        show(20, true);
    }

    public void show(int rows, boolean truncate) {
        System.out.println(session.show(relation, rows, truncate ? 20 : 0, false, new Job()));
    }

    public void explain() {
        System.out.println(session.explain(relation, false));
    }
}
