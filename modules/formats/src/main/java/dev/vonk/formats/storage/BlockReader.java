package dev.vonk.formats.storage;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Objects;
import java.util.SequencedMap;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;

/// Reads a remote file in aligned blocks, from the [DiskCache] if they are there.
///
/// A request costs far more than its bytes. So neighbouring blocks go in one, and each announced range, and each run
/// of reads that follow one another, is fetched some way ahead of its reader, side by side with the others.
public final class BlockReader implements RangeReader {
    static final int BLOCK = 256 << 10;

    /// The most blocks in one request.
    private static final int REQUEST = 16;
    /// How many blocks all of a reader's ranges may be ahead by.
    private static final int AHEAD = Math.clamp(
            Runtime.getRuntime().maxMemory() / 32 / Runtime.getRuntime().availableProcessors() / BLOCK, 8, 128);

    private static final Semaphore REQUESTS = new Semaphore(64, true);

    /// Blocks that are expected to be read in order. Those before `next` have been asked for.
    private static final class Range {
        final long first;
        final long end;
        long next;

        Range(long first, long end) {
            this.first = first;
            this.end = end;
            next = first;
        }
    }

    private final FileStatus file;
    private final RangeReader source;
    private final @Nullable DiskCache cache;
    private final List<Range> ranges = new ArrayList<>();
    private final SequencedMap<Long, CompletableFuture<byte[]>> unread = new LinkedHashMap<>();
    private final SequencedMap<Long, CompletableFuture<byte[]>> recent = new LinkedHashMap<>(16, 0.75f, true);
    private boolean announced;
    private volatile boolean closed;

    /// @param file with a version
    /// @param source must fail rather than give bytes of another version
    public BlockReader(FileStatus file, RangeReader source) {
        this.file = file;
        this.source = source;
        cache = DiskCache.of(file.location().settings());
    }

    /// Nothing is asked for before the next read, so that ranges which are announced together are joined.
    @Override
    public synchronized void prefetch(long position, long length) {
        if (length > 0) {
            ranges.add(new Range(position / BLOCK, Math.ceilDiv(position + length, BLOCK)));
            announced = true;
        }
    }

    @Override
    public void read(long position, byte[] target, int start, int length) throws IOException {
        long end = Math.ceilDiv(position + length, BLOCK);
        for (int done = 0; done < length; ) {
            byte[] block = Parallel.await(block((position + done) / BLOCK, end));
            int offset = (int) ((position + done) % BLOCK);
            int count = Math.min(length - done, block.length - offset);
            if (count <= 0) {
                throw new IOException("a read goes past the end of " + file.location());
            }
            System.arraycopy(block, offset, target, start + done, count);
            done += count;
        }
    }

    /// Every block is of the one version.
    @Override
    public void checkUnchanged() {}

    @Override
    public synchronized void close() throws IOException {
        closed = true;
        unread.clear();
        recent.clear();
        source.close();
    }

    /// @param end of the read that wants it
    private synchronized CompletableFuture<byte[]> block(long number, long end) {
        CompletableFuture<byte[]> known = recent.get(number);
        if (known != null && !announced) {
            return known;
        }
        if (ranges.stream().noneMatch(range -> range.first <= number && number < range.end)) {
            // A reader that has come here block by block is likely to go on.
            boolean follows = recent.containsKey(number - 1) && recent.containsKey(number - 2);
            ranges.add(new Range(
                    number, follows ? Math.clamp(number + 2 * REQUEST, end, Math.ceilDiv(file.size(), BLOCK)) : end));
        }
        int window = Math.max(2, AHEAD / ranges.size());
        SortedSet<Long> wanted = new TreeSet<>(Set.of(number));
        for (Range range : ranges) {
            boolean inside = range.first <= number && number < range.end;
            long reached = inside ? number : range.first;
            // Waiting until half the window is free makes requests large.
            if ((inside || range.next == range.first) && range.next - reached <= window / 2) {
                for (long at = Math.max(range.next, reached); at < Math.min(range.end, reached + window); at++) {
                    wanted.add(at);
                    range.next = at + 1;
                }
            }
        }
        ranges.removeIf(range -> range.end == number + 1 && range.next == range.end);
        announced = false;
        wanted.removeIf(at -> unread.containsKey(at) || recent.containsKey(at));
        request(wanted);

        CompletableFuture<byte[]> block = known != null ? known : Objects.requireNonNull(unread.remove(number));
        recent.put(number, block);
        trim(recent, 8 + 2 * ranges.size());
        trim(unread, 2 * Math.max(AHEAD, 2 * ranges.size()));
        return block;
    }

    private static void trim(SequencedMap<Long, ?> blocks, int most) {
        while (blocks.size() > most) {
            blocks.pollFirstEntry();
        }
    }

    private void request(SortedSet<Long> wanted) {
        while (!wanted.isEmpty()) {
            long first = wanted.first();
            List<CompletableFuture<byte[]>> run = new ArrayList<>();
            while (run.size() < REQUEST && wanted.remove(first + run.size())) {
                CompletableFuture<byte[]> block = new CompletableFuture<>();
                unread.put(first + run.size(), block);
                run.add(block);
            }
            Thread.startVirtualThread(() -> fetch(first, run));
        }
    }

    private void fetch(long first, List<CompletableFuture<byte[]>> run) {
        REQUESTS.acquireUninterruptibly();
        try {
            int missing = 0;
            for (int i = 0; i < run.size() && !closed; i++) {
                byte[] kept = cache == null ? null : cache.get(file, first + i);
                if (kept != null) {
                    run.get(i).complete(kept);
                    download(first + missing, run.subList(missing, i));
                    missing = i + 1;
                }
            }
            download(first + missing, run.subList(missing, run.size()));
        } catch (IOException | RuntimeException | Error e) {
            run.forEach(block -> block.completeExceptionally(e));
        } finally {
            REQUESTS.release();
        }
    }

    private void download(long first, List<CompletableFuture<byte[]>> run) throws IOException {
        if (run.isEmpty()) {
            return;
        } else if (closed) {
            throw new IOException(file.location() + " was closed");
        }
        byte[] bytes = new byte[(int) Math.min((long) run.size() * BLOCK, file.size() - first * BLOCK)];
        source.read(first * BLOCK, bytes, 0, bytes.length);
        for (int i = 0; i < run.size(); i++) {
            byte[] block = Arrays.copyOfRange(bytes, i * BLOCK, Math.min(bytes.length, (i + 1) * BLOCK));
            // Kept first, so that whatever a query has read is on disk when it ends.
            if (cache != null) {
                cache.put(file, first + i, block);
            }
            run.get(i).complete(block);
        }
    }
}
