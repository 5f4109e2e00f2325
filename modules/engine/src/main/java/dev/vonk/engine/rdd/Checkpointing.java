package dev.vonk.engine.rdd;

import dev.vonk.engine.rdd.closure.Attachment;
import dev.vonk.engine.rdd.codec.Copies;
import dev.vonk.engine.rdd.codec.Page;
import dev.vonk.engine.rdd.task.Iterators;
import dev.vonk.engine.rdd.task.ShuffleWriting;
import dev.vonk.engine.rdd.task.Task;
import dev.vonk.engine.scheduler.LineageScheduler;
import dev.vonk.formats.file.DataFile;
import dev.vonk.formats.file.FileInput;
import dev.vonk.formats.storage.Location;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;

/// Makes the checkpoints that a lineage asks for.
final class Checkpointing {
    private Checkpointing() {}

    /// One page of a file. What its bytes refer to stays with the lineage: only this context reads the file.
    private record Extent(int size, int records, Attachment<List<Object>> constants) {}

    private record Saved(String name, List<Extent> pages) {}

    /// Local checkpoints are made before the job, which then reads them, so their records are computed once. As in
    /// Spark, files are written after it, by a job of their own.
    static void makeWanted(Rdd<?> last, boolean local, LineageScheduler scheduler) {
        for (Rdd<?> rdd : last.lineage()) {
            if (rdd.checkpoint() instanceof Checkpoint.Wanted(Location folder) && local == (folder == null)) {
                make(rdd, scheduler);
            }
        }
    }

    private static <T> void make(Rdd<T> rdd, LineageScheduler scheduler) {
        synchronized (rdd) {
            if (!(rdd.checkpoint() instanceof Checkpoint.Wanted(Location folder))) {
                return;
            } else if (folder == null) {
                Shuffle<T> kept = new Shuffle<>(rdd, new ShuffleWriting.InTurn<>(1));
                scheduler.fill(kept);
                kept.forgetInput();
                rdd.restartFrom(new Step.Kept<>(kept), new Checkpoint.Made(null));
            } else {
                Attachment<Location> place = new Attachment<>(folder);
                List<Saved> files = scheduler.results(
                        rdd, rdd.allPartitions(), (records, task) -> save(records, place.value(), task));
                rdd.restartFrom(new SavedFiles<>(place, new Attachment<>(files)), new Checkpoint.Made(folder));
            }
        }
    }

    private static Saved save(Iterator<?> records, Location folder, Task task) throws IOException {
        Saved saved = new Saved(TextFiles.partName(task) + "-" + task.attempt().id(), new ArrayList<>());
        try (OutputStream file = folder.child(saved.name).create()) {
            Copies.encode(records, page -> {
                try {
                    file.write(page.bytes(), page.start(), page.size());
                } catch (IOException e) {
                    throw Iterators.unchecked(e);
                }
                saved.pages.add(new Extent(page.size(), page.records(), new Attachment<>(page.constants())));
            });
        }
        return saved;
    }

    @SuppressWarnings("serial") // Attachments go beside the bytes.
    private record SavedFiles<T>(Attachment<Location> folder, Attachment<List<Saved>> files) implements Step<T> {
        @Override
        public int partitions() {
            return files.value().size();
        }

        @Override
        public Iterator<T> compute(int partition, Task task) {
            Saved saved = files.value().get(partition);
            FileInput file = DataFile.at(folder.value().child(saved.name)).open();
            task.atEnd(file::close);
            long[] position = {0};
            return Iterators.records(
                    Iterators.map(saved.pages.iterator(), page -> {
                        byte[] bytes = new byte[page.size];
                        file.read(position[0], bytes, 0, page.size);
                        position[0] += page.size;
                        return new Page(bytes, 0, page.size, page.records, page.constants.value());
                    }),
                    task);
        }
    }
}
