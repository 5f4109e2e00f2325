package dev.vonk.functions.eval;

import dev.vonk.data.memory.Scratch;
import dev.vonk.data.vector.Batch;
import dev.vonk.data.vector.DictionaryVector;
import dev.vonk.data.vector.FlatVector;
import dev.vonk.data.vector.Selection;
import dev.vonk.data.vector.Vector;
import dev.vonk.data.vector.VectorBuilder;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.optimization.Optimization;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// An expression that reads one column and cannot fail. When the column arrives with a dictionary, it runs once for
/// each entry, and a row then costs one lookup.
final class DictionaryEvaluator implements Evaluator {
    private static final int CHUNK = 2048;
    /// A dictionary up to this size most likely comes from a file, where it serves many more rows than it has
    /// entries. A larger one is a join's build side, of which little may be used.
    private static final int FILE_SIZED = 1 << 17;

    private final Expression expression;
    private final int column;
    private final Evaluator byRow;
    private @Nullable Evaluator byEntry;

    private @Nullable FlatVector dictionary;
    private long rowsSeen;
    private @Nullable FlatVector results;
    private byte @Nullable [] passes;

    DictionaryEvaluator(Expression expression, int column, Evaluator byRow) {
        this.expression = expression;
        this.column = column;
        this.byRow = byRow;
    }

    @Override
    public Vector evaluate(Batch batch, Selection rows, Scratch scratch) {
        if (!(batch.column(column) instanceof DictionaryVector encoded) || !paysOff(encoded.dictionary(), rows)) {
            return byRow.evaluate(batch, rows, scratch);
        }
        if (results == null) {
            results = evaluateEntries(encoded.dictionary(), scratch);
        }
        return new DictionaryVector(results, encoded.ids(), encoded.size()).take(rows, scratch);
    }

    @Override
    public Selection select(Batch batch, Selection rows, Scratch scratch) {
        if (!(batch.column(column) instanceof DictionaryVector encoded) || !paysOff(encoded.dictionary(), rows)) {
            return byRow.select(batch, rows, scratch);
        }
        if (passes == null) {
            passes = selectEntries(encoded.dictionary(), scratch);
        }
        int[] flags = scratch.ints(rows.count());
        lookUp(passes, ((DictionaryVector) encoded.take(rows, scratch)).ids(), rows.count(), flags);
        return rows.narrow(Selection.ofFlags(flags, rows.count()), scratch);
    }

    private static void lookUp(byte[] table, int[] ids, int size, int[] flags) {
        for (int i = 0; i < size; i++) {
            flags[i] = table[ids[i]];
        }
    }

    /// Waiting until the rows have cost about as much as the entries would bounds the loss, whatever comes next.
    private boolean paysOff(FlatVector entries, Selection rows) {
        if (entries != dictionary) {
            dictionary = entries;
            rowsSeen = 0;
            results = null;
            passes = null;
        }
        rowsSeen += rows.count();
        return entries.size() <= rowsSeen * (entries.size() <= FILE_SIZED ? 8 : 1)
                && (results != null || passes != null || Optimization.EVALUATE_ON_DICTIONARIES.applies());
    }

    private FlatVector evaluateEntries(FlatVector entries, Scratch scratch) {
        VectorBuilder owned = VectorBuilder.of(expression.type(), entries.size());
        for (int from = 0; from < entries.size(); from += CHUNK) {
            long mark = scratch.mark();
            Batch chunk = chunk(entries, from, scratch);
            owned.append(byEntry().evaluate(chunk, Selection.all(chunk.size()), scratch));
            scratch.release(mark);
        }
        return owned.build();
    }

    private byte[] selectEntries(FlatVector entries, Scratch scratch) {
        byte[] table = new byte[entries.size()];
        for (int from = 0; from < entries.size(); from += CHUNK) {
            long mark = scratch.mark();
            Batch chunk = chunk(entries, from, scratch);
            Selection passed = byEntry().select(chunk, Selection.all(chunk.size()), scratch);
            for (int i = 0; i < passed.count(); i++) {
                table[from + passed.rows()[i]] = 1;
            }
            scratch.release(mark);
        }
        return table;
    }

    private Batch chunk(FlatVector entries, int from, Scratch scratch) {
        int count = Math.min(CHUNK, entries.size() - from);
        Vector slice = new Batch(List.of(entries), entries.size())
                .slice(from, count, scratch)
                .column(0);
        return new Batch(Collections.nCopies(column + 1, slice), count);
    }

    /// Not [#byRow], whose shared parts remember values of the batch at hand.
    private Evaluator byEntry() {
        if (byEntry == null) {
            byEntry = new Compiler(0, false, Map.of()).compile(expression);
        }
        return byEntry;
    }
}
