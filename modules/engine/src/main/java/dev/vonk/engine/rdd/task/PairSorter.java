package dev.vonk.engine.rdd.task;

import dev.vonk.data.memory.MemoryPool;
import dev.vonk.engine.rdd.codec.Page;
import dev.vonk.engine.rdd.codec.PageReader;
import dev.vonk.engine.rdd.codec.PageWriter;
import dev.vonk.rdd.Tuple2;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.function.ObjIntConsumer;

/// A stable sort of encoded pairs by key. They stay in their pages: what is sorted is one word for each, which holds
/// the start of its key and its number. Keys are decoded and compared only where those starts are equal. When memory
/// runs out, sorted runs go to disk and are merged.
@SuppressWarnings({"unchecked", "NullAway"}) // A key has the type that it was written with, and may be null.
public final class PairSorter<K, V> {
    /// Two words with room to grow, and a decoded key in a tie.
    private static final int BYTES_PER_PAIR = 64;

    private static final int RUN_PAGE_BYTES = 1 << 16;
    private static final int READ_AHEAD = 32;
    private static final int MOST_RUNS = 128;

    private final Comparator<K> order;
    /// 1 or -1 where the order is the keys' own or its reverse, and otherwise 0.
    private final int direction;

    private final Task task;
    private final MemoryPool memory;
    private final List<List<Page.Stored>> runs = new ArrayList<>();
    private List<PageReader<Tuple2<K, V>>> pages = new ArrayList<>();
    private long[] prefixes = new long[0];
    /// The page above, and the position in it below.
    private long[] places = new long[0];

    private int size;
    private long bytes;

    private record Keyed<K>(K key, int number) {}

    private record Head<K, V>(Tuple2<K, V> pair, int run, Iterator<Tuple2<K, V>> rest) {}

    public PairSorter(Comparator<K> order, Task task) {
        this.order = order;
        this.task = task;
        Object given = order;
        direction = given == Comparator.naturalOrder() ? 1 : given == Comparator.reverseOrder() ? -1 : 0;
        memory = task.newPool();
    }

    public Iterator<Tuple2<K, V>> sort(Iterator<Page> input) {
        input.forEachRemaining(page -> {
            task.checkCancelled();
            long more = page.size() * (direction == 0 ? 2L : 1L) + (long) BYTES_PER_PAIR * page.records();
            if (!memory.tryResize(bytes + more)) {
                if (size > 0) {
                    runs.add(spill(sorted()));
                }
                memory.overdraw(more);
            }
            bytes += more;
            add(page);
        });
        while (runs.size() > MOST_RUNS) {
            List<List<Page.Stored>> merged = new ArrayList<>();
            for (int from = 0; from < runs.size(); from += MOST_RUNS) {
                merged.add(spill(merge(open(runs.subList(from, Math.min(runs.size(), from + MOST_RUNS))))));
            }
            runs.clear();
            runs.addAll(merged);
        }
        List<Iterator<Tuple2<K, V>>> all = open(runs);
        all.add(sorted());
        return Iterators.holding(all.size() == 1 ? all.getFirst() : merge(all), memory, task);
    }

    private void add(Page page) {
        if (size + page.records() > places.length) {
            places = Arrays.copyOf(places, (size + page.records()) * 3 / 2);
            prefixes = Arrays.copyOf(prefixes, places.length);
        }
        PageReader<Tuple2<K, V>> reader = new PageReader<>(page);
        for (long number = (long) pages.size() << 32; reader.hasNext(); reader.skipValue()) {
            places[size] = number | reader.position();
            long prefix = prefix(reader.keyAt(reader.position()));
            prefixes[size++] = direction == 0 ? 0 : direction > 0 ? prefix : ~prefix;
        }
        pages.add(reader);
    }

    /// A number that is never smaller for a greater key.
    private static long prefix(Object key) {
        if (key instanceof String text) {
            long prefix = 0;
            for (int i = 0, letter = 0; i < Math.min(text.length(), Long.BYTES) && letter < 0xFF; i++) {
                letter = Math.min(text.charAt(i), 0xFF);
                prefix |= (long) letter << 56 - 8 * i;
            }
            return prefix ^ Long.MIN_VALUE;
        } else if (key instanceof Long || key instanceof Integer) {
            return ((Number) key).longValue();
        } else if (key instanceof Double number) {
            long bits = Double.doubleToLongBits(number);
            return bits ^ bits >> 63 >>> 1;
        }
        return 0;
    }

    /// The pairs in memory, which the sorter lets go of.
    private Iterator<Tuple2<K, V>> sorted() {
        long[] words = prefixes;
        long[] where = places;
        List<PageReader<Tuple2<K, V>>> readers = pages;
        int count = size;
        long least = Arrays.stream(words, 0, count).min().orElse(0);
        long span = Arrays.stream(words, 0, count).max().orElse(0) - least;
        int numberBits = Integer.SIZE - Integer.numberOfLeadingZeros(count);
        int dropped = Math.max(0, numberBits + 1 - Long.numberOfLeadingZeros(span));
        long numberMask = (1L << numberBits) - 1;
        for (int i = 0; i < count; i++) {
            words[i] = words[i] - least >>> dropped << numberBits | i;
        }
        Arrays.sort(words, 0, count);
        for (int from = 0, to; from < count; from = to) {
            for (to = from + 1; to < count && (words[to] ^ words[from]) <= numberMask; ) {
                to++;
            }
            if (to - from > 1) {
                sortTie(words, from, to, numberMask);
            }
        }
        pages = new ArrayList<>();
        prefixes = new long[0];
        places = new long[0];
        size = 0;
        bytes = 0;
        for (int i = 0; i < count; i++) {
            words[i] = where[(int) (words[i] & numberMask)];
        }
        return Iterators.indexed(count, i -> {
            // The pairs lie all over memory. Touching several at once lets their cache misses overlap.
            for (int ahead = i; i % READ_AHEAD == 0 && ahead < Math.min(count, i + READ_AHEAD); ahead++) {
                readers.get((int) (words[ahead] >>> 32)).touch((int) words[ahead]);
            }
            return readers.get((int) (words[i] >>> 32)).recordAt((int) words[i]);
        });
    }

    private void sortTie(long[] words, int from, int to, long numberMask) {
        List<Keyed<K>> tie = new ArrayList<>(to - from);
        for (int i = from; i < to; i++) {
            int number = (int) (words[i] & numberMask);
            tie.add(new Keyed<>((K) pages.get((int) (places[number] >>> 32)).keyAt((int) places[number]), number));
        }
        tie.sort((left, right) -> order.compare(left.key, right.key));
        for (int i = from; i < to; i++) {
            words[i] = tie.get(i - from).number;
        }
    }

    private List<Page.Stored> spill(Iterator<Tuple2<K, V>> pairs) {
        List<Page.Stored> run = new ArrayList<>();
        PageWriter writer = new PageWriter(RUN_PAGE_BYTES, page -> run.add(task.spill(page)));
        pairs.forEachRemaining(writer::add);
        writer.flush();
        return run;
    }

    private List<Iterator<Tuple2<K, V>>> open(List<List<Page.Stored>> stored) {
        List<Iterator<Tuple2<K, V>>> opened = new ArrayList<>();
        stored.forEach(run -> opened.add(Iterators.records(Iterators.map(run.iterator(), Page.Stored::load), task)));
        return opened;
    }

    private Iterator<Tuple2<K, V>> merge(List<Iterator<Tuple2<K, V>>> sorted) {
        Queue<Head<K, V>> heads = new PriorityQueue<>(
                Comparator.comparing((Head<K, V> head) -> head.pair._1, order).thenComparingInt(Head::run));
        ObjIntConsumer<Iterator<Tuple2<K, V>>> advance = (rest, run) -> {
            if (rest.hasNext()) {
                heads.add(new Head<>(rest.next(), run, rest));
            }
        };
        for (int run = 0; run < sorted.size(); run++) {
            advance.accept(sorted.get(run), run);
        }
        return Iterators.until(() -> {
            Head<K, V> head = heads.poll();
            if (head == null) {
                return null;
            }
            advance.accept(head.rest, head.run);
            return head.pair;
        });
    }
}
