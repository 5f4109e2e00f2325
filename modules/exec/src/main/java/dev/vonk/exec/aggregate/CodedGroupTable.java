package dev.vonk.exec.aggregate;

import dev.vonk.data.memory.Scratch;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.Layout;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.vector.Batch;
import dev.vonk.data.vector.DictionaryVector;
import dev.vonk.data.vector.FlatVector;
import dev.vonk.data.vector.LongVector;
import dev.vonk.data.vector.Vector;
import dev.vonk.exec.key.Keys;
import dev.vonk.plan.optimization.Optimization;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Groups by several keys of which some come from dictionaries. Each *source*, the columns that share their ids, is
/// numbered in a table of its own, where a memo answers for most rows. The groups are then found from those codes
/// and from the other keys. The first batch decides the sources; a later one in another form is only
/// slower.
final class CodedGroupTable implements GroupTable {
    /// Codes that outlive a flush keep their memos, as long as they are few.
    private static final int MOST_CODES_KEPT = 1 << 16;

    private static final class Source {
        final List<Integer> positions;
        final GroupTable codes;

        Source(List<Integer> positions, List<DataType> types) {
            this.positions = positions;
            codes = new DictionaryGroupCache(GroupTable.plain(Keys.pick(types, positions), 0));
        }
    }

    private final List<DataType> types;
    private final int expectedGroups;
    private final List<Source> sources = new ArrayList<>();
    private final List<Integer> uncoded = new ArrayList<>();
    private @Nullable GroupTable groups;

    CodedGroupTable(List<DataType> types, int expectedGroups) {
        this.types = types;
        this.expectedGroups = expectedGroups;
    }

    @Override
    public int[] groupsOf(Batch keys, Scratch scratch) {
        if (groups == null) {
            groups = chooseSources(keys);
        }
        if (sources.isEmpty()) {
            return groups.groupsOf(keys, scratch);
        }
        int size = keys.size();
        List<Vector> narrow = new ArrayList<>(Keys.pick(keys.columns(), uncoded));
        for (Source source : sources) {
            int[] codes = source.codes.groupsOf(new Batch(Keys.pick(keys.columns(), source.positions), size), scratch);
            long[] words = scratch.longs(size);
            for (int i = 0; i < size; i++) {
                words[i] = codes[i];
            }
            narrow.add(new LongVector(words, null, size));
        }
        return groups.groupsOf(new Batch(narrow, size), scratch);
    }

    private GroupTable chooseSources(Batch keys) {
        IdentityHashMap<int[], List<Integer>> byIds = new IdentityHashMap<>();
        List<List<Integer>> shared = new ArrayList<>();
        for (int position = 0; position < types.size(); position++) {
            if (keys.column(position) instanceof DictionaryVector key) {
                byIds.computeIfAbsent(key.ids(), _ -> {
                            shared.add(new ArrayList<>());
                            return shared.getLast();
                        })
                        .add(position);
            } else {
                uncoded.add(position);
            }
        }
        // One number is as good as its code.
        boolean pays = shared.stream()
                .anyMatch(own -> own.size() > 1 || types.get(own.getFirst()).layout() != Layout.LONG);
        if (!pays || shared.size() + uncoded.size() == 1 || !Optimization.CODE_GROUP_KEYS.applies()) {
            return GroupTable.plain(types, expectedGroups);
        }
        shared.forEach(positions -> sources.add(new Source(positions, types)));
        List<DataType> narrow = new ArrayList<>(Keys.pick(types, uncoded));
        narrow.addAll(Collections.nCopies(sources.size(), SimpleType.LONG));
        return GroupTable.plain(narrow, expectedGroups);
    }

    @Override
    public int size() {
        return groups == null ? 0 : groups.size();
    }

    /// The coded keys stay encoded. A source's table only grows, so what it has built can serve as a dictionary.
    @Override
    public Batch keys() {
        Batch narrow = (groups == null ? GroupTable.plain(types, 0) : groups).keys();
        if (sources.isEmpty()) {
            return narrow;
        }
        Vector[] columns = new Vector[types.size()];
        for (int i = 0; i < uncoded.size(); i++) {
            columns[uncoded.get(i)] = narrow.column(i);
        }
        for (int number = 0; number < sources.size(); number++) {
            long[] words = ((LongVector) narrow.column(uncoded.size() + number)).values();
            int[] ids = new int[narrow.size()];
            for (int i = 0; i < ids.length; i++) {
                ids[i] = (int) words[i];
            }
            Source source = sources.get(number);
            Batch values = source.codes.keys();
            for (int i = 0; i < source.positions.size(); i++) {
                columns[source.positions.get(i)] = new DictionaryVector((FlatVector) values.column(i), ids, ids.length);
            }
        }
        return new Batch(Arrays.asList(columns), narrow.size());
    }

    @Override
    public void clear() {
        if (groups != null) {
            groups.clear();
        }
        sources.replaceAll(
                source -> source.codes.size() > MOST_CODES_KEPT || source.codes.bytes() > 64L * MOST_CODES_KEPT
                        ? new Source(source.positions, types)
                        : source);
    }

    @Override
    public long bytes() {
        long bytes = groups == null ? 0 : groups.bytes();
        for (Source source : sources) {
            bytes += source.codes.bytes();
        }
        return bytes;
    }
}
