package dev.vonk.connect.rdd;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.protobuf.ByteString;
import com.google.protobuf.UnsafeByteOperations;
import dev.vonk.connect.translate.Artifacts;
import dev.vonk.connect.translate.Refusals;
import dev.vonk.connect.translate.Uploads;
import dev.vonk.data.PythonFunction;
import dev.vonk.data.type.StructType;
import dev.vonk.data.type.TypeJson;
import dev.vonk.engine.Session;
import dev.vonk.engine.rdd.Checkpoint;
import dev.vonk.engine.rdd.LineageText;
import dev.vonk.engine.rdd.Rdd;
import dev.vonk.engine.rdd.RddContext;
import dev.vonk.engine.rdd.TextFiles;
import dev.vonk.engine.rdd.task.Iterators;
import dev.vonk.formats.storage.Location;
import dev.vonk.formats.text.Compression;
import dev.vonk.rdd.CollectionAccumulator;
import dev.vonk.rdd.StorageLevel;
import dev.vonk.syntax.Relation;
import dev.vonk.workers.python.AccumulatorUpdates;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/// The RDDs that one session's client has defined, under numbers of its own, and what it can do with them.
/// `python/vonk/rdd/lineage.py` is the other end.
public final class ClientRdds implements AutoCloseable {
    public static final String COMMAND = "/vonk.rdd.Calls";
    public static final String RELATION = "/vonk.rdd.Frame";

    private final Session session;
    private final Artifacts artifacts;
    private final Definitions definitions;
    private final Map<Long, Rdd<byte[]>> rdds = new ConcurrentHashMap<>();
    private final Map<Long, Relation> frames = new ConcurrentHashMap<>();
    private final Map<Long, ByteString> pieces = new ConcurrentHashMap<>();
    private final CollectionAccumulator<byte[]> fromRdds = new CollectionAccumulator<>();
    private final AccumulatorUpdates fromQueries;

    public ClientRdds(Session session, Artifacts artifacts) {
        this.session = session;
        this.artifacts = artifacts;
        definitions = new Definitions(session, artifacts.folder().toString(), fromRdds);
        fromQueries = AccumulatorUpdates.open(artifacts.folder().toString());
    }

    /// Returns the parts of the answer, which is records for `collect` and text otherwise.
    public List<byte[]> run(Call call) {
        return switch (call.name()) {
            case "collect" -> collect(call.rdd(), call.rest(call::number));
            case "parallelism" -> answer(session.rdds().defaultParallelism());
            case "partitions" -> answer(call.rdd().partitions());
            case "lineage" -> answer(LineageText.of(call.rdd()));
            case "checkpointed" -> answer(describe(call.rdd().checkpoint()));
            case "checkpointFolder" -> {
                session.rdds().setCheckpointFolder(call.text());
                yield answer(qualified(session.rdds().checkpointFolder()));
            }
            default -> {
                perform(call);
                yield List.of();
            }
        };
    }

    private void perform(Call call) {
        switch (call.name()) {
            // It only makes the client send an RDD's definition.
            case "open" -> {}
            case "define" -> {
                long id = call.id();
                String title = call.text();
                rdds.putIfAbsent(id, Rdd.titled(title, () -> definitions.make(call)));
            }
            case "frame" ->
                frames.put(
                        call.id(),
                        ArrowFrames.toRelation(call.rdd(), (StructType) TypeJson.parse(call.text()), Records::content));
            case "piece" -> {
                ByteString all =
                        pieces.merge(call.id(), UnsafeByteOperations.unsafeWrap(call.bytes()), ByteString::concat);
                Uploads.requireRoomFor(all.size());
            }
            case "release" ->
                call.rest(call::id).forEach(id -> List.of(rdds, frames, pieces).forEach(each -> each.remove(id)));
            case "addArtifact" -> artifacts.add(call.text(), call.bytes());
            case "removeArtifact" -> artifacts.remove(call.text());
            case "name" -> call.rdd().setName(call.text());
            // In pages their size is exact, where objects are sampled.
            case "persist" -> call.rdd().persist(new StorageLevel(call.flag(), call.flag(), false, call.number()));
            case "unpersist" -> call.rdd().unpersist();
            case "checkpoint" -> call.rdd().requestCheckpoint(call.flag());
            case "saveText" ->
                TextFiles.save(call.rdd(), call.text(), Compression.named(call.text()), Records::writeLines);
            case "savePickles" -> TextFiles.save(call.rdd(), call.text(), Compression.NONE, PickleFiles::write);
            default -> throw Refusals.invalid("there is no RDD call " + call.name());
        }
    }

    private static List<byte[]> collect(Rdd<byte[]> rdd, List<Integer> partitions) {
        for (int partition : partitions) {
            if (partition < 0 || partition >= rdd.partitions()) {
                throw RddContext.invalid(
                        rdd + " has " + rdd.partitions() + " partitions, and none numbered " + partition);
            }
        }
        return rdd.context().run(rdd, partitions, (records, _) -> Iterators.toList(Records.chunks(records))).stream()
                .flatMap(List::stream)
                .toList();
    }

    private static String describe(Checkpoint checkpoint) {
        return checkpoint instanceof Checkpoint.Made(Location folder) ? qualified(folder) : "none";
    }

    private static String qualified(@Nullable Location folder) {
        return folder == null ? "local" : folder.qualified();
    }

    private static List<byte[]> answer(Object value) {
        return List.of(value.toString().getBytes(UTF_8));
    }

    /// The DataFrame that the call `frame` has made of an RDD.
    public Relation frame(ByteString id) {
        return known(frames.get(Long.valueOf(id.toStringUtf8())));
    }

    /// `mapInPandas` or `mapInArrow` with `barrier=True`.
    public Relation mapAtBarrier(Relation input, PythonFunction function) {
        Rdd<byte[]> results = Rdd.titled(
                "`" + function.name() + "`",
                () -> definitions.pipe(ArrowFrames.toRdd(session, input), function, "", false, true));
        return ArrowFrames.toRelation(results, (StructType) function.type(), stream -> stream);
    }

    public List<byte[]> takeAccumulatorUpdates() {
        List<byte[]> updates = new ArrayList<>(fromQueries.take());
        // The scheduler merges under this lock.
        synchronized (fromRdds) {
            updates.addAll(fromRdds.value());
            fromRdds.reset();
        }
        return updates;
    }

    Rdd<byte[]> find(long id) {
        return known(rdds.get(id));
    }

    ByteString takePieces(long id) {
        return known(pieces.remove(id));
    }

    private static <T> T known(@Nullable T found) {
        if (found == null) {
            throw RddContext.invalid("This RDD belongs to another SparkSession, and cannot be used in this one");
        }
        return found;
    }

    @Override
    public void close() {
        fromQueries.close();
        List.of(rdds, frames, pieces).forEach(Map::clear);
    }
}
