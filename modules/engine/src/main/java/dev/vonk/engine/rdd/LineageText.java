package dev.vonk.engine.rdd;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;

/// A lineage as `toDebugString` shows it: an RDD a line, and each earlier stage further in, after its size.
public final class LineageText {
    private record Line(Rdd<?> rdd, String indent, boolean startsStage) {}

    private LineageText() {}

    public static String of(Rdd<?> last) {
        StringJoiner text = new StringJoiner("\n");
        Set<Rdd<?>> shown = new HashSet<>();
        Deque<Line> open = new ArrayDeque<>(List.of(new Line(last, "", true)));
        for (Line line; (line = open.poll()) != null; ) {
            Rdd<?> rdd = line.rdd;
            String size = "(" + rdd.partitions() + ") ";
            String start = !line.startsStage ? " |  " : line.indent.isEmpty() ? size : "+-" + size;
            String indent = line.startsStage && !line.indent.isEmpty() ? line.indent.substring(2) : line.indent;
            boolean first = shown.add(rdd);
            text.add(indent + start + rdd + notes(rdd) + (first || rdd.inputs().isEmpty() ? "" : " (as above)"));
            boolean shuffled = rdd.step() instanceof Step.ShuffleRead;
            for (Rdd<?> input : first ? rdd.inputs().reversed() : List.<Rdd<?>>of()) {
                open.addFirst(new Line(input, shuffled ? line.indent + "   " : line.indent, shuffled));
            }
        }
        return text.toString();
    }

    private static String notes(Rdd<?> rdd) {
        String notes = rdd.step().isBarrier() ? " [barrier]" : "";
        if (rdd.level().isValid()) {
            long cached = rdd.allPartitions().stream()
                    .filter(partition -> rdd.context().backend().isCached(rdd.id(), partition))
                    .count();
            notes += " [" + rdd.level().description() + ", " + cached + " of " + rdd.partitions() + " cached]";
        }
        return rdd.checkpoint() instanceof Checkpoint.Made ? notes + " [checkpoint]" : notes;
    }
}
