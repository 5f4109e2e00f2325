package dev.vonk.formats.storage;

import static dev.vonk.formats.storage.BlockReader.BLOCK;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BlockReaderTest {
    private static final byte[] CONTENT = new byte[40 * BLOCK + 123];

    static {
        new Random(1).nextBytes(CONTENT);
    }

    private final AtomicInteger requests = new AtomicInteger();
    private boolean failing;

    private BlockReader open(String version, Map<String, String> settings) {
        Location place = new Location("s3a://bucket", "/file", new StorageSettings(settings));
        return new BlockReader(new FileStatus(place, false, CONTENT.length, 0, version), new RangeReader() {
            @Override
            public void read(long position, byte[] target, int start, int length) throws IOException {
                requests.incrementAndGet();
                if (failing) {
                    throw new IOException("the network is down");
                }
                System.arraycopy(CONTENT, (int) position, target, start, length);
            }

            @Override
            public void checkUnchanged() {}

            @Override
            public void close() {}
        });
    }

    private BlockReader uncached() {
        return open("1", Map.of("spark.vonk.cache.enabled", "false"));
    }

    private static void check(BlockReader reader, int position, int length) throws IOException {
        byte[] read = new byte[length + 1];
        reader.read(position, read, 1, length);
        assertThat(Arrays.mismatch(read, 1, length + 1, CONTENT, position, position + length))
                .isEqualTo(-1);
    }

    /// Returns how many requests it took.
    private int readAll(String version, Path folder, String limit) throws IOException {
        requests.set(0);
        try (BlockReader reader = open(
                version, Map.of("spark.vonk.cache.directory", folder.toString(), "spark.vonk.cache.diskSize", limit))) {
            check(reader, 0, CONTENT.length);
        }
        return requests.get();
    }

    @Property(tries = 30, seed = "1")
    void anyMixOfReadsAndAnnouncementsGivesTheFilesBytes(@ForAll long seed) throws IOException {
        Random random = new Random(seed);
        try (BlockReader reader = uncached()) {
            for (int step = 0, position = 0; step < 60; step++) {
                position = random.nextBoolean() ? position : random.nextInt(CONTENT.length);
                int length = Math.min(CONTENT.length - position, random.nextInt(1 << random.nextInt(23)));
                if (random.nextInt(4) == 0) {
                    reader.prefetch(position, length);
                } else {
                    check(reader, position, length);
                    position += length;
                }
            }
        }
    }

    @Test
    void neighbouringRangesGoInOneRequest() throws IOException {
        try (BlockReader reader = uncached()) {
            for (int column = 0; column < 8; column++) {
                reader.prefetch(column * 200_000L, 200_000);
            }
            for (int column = 7; column >= 0; column--) {
                check(reader, column * 200_000, 200_000);
            }
        }
        assertThat(requests).hasValue(1);
    }

    @Test
    void aFailedRequestFailsTheRead() throws IOException {
        failing = true;
        try (BlockReader reader = uncached()) {
            assertThatThrownBy(() -> check(reader, 0, 1)).hasMessage("the network is down");
        }
    }

    @Test
    void theDiskServesOnlyWholeBlocksOfTheSameVersion(@TempDir Path folder) throws IOException {
        assertThat(readAll("1", folder, "1g")).isPositive();
        // Another limit makes another cache over the folder, as a new process would.
        assertThat(readAll("1", folder, "2g")).isZero();
        Path block =
                Location.of(folder).child("ranges").list().getFirst().location().localPath();
        byte[] damaged = Files.readAllBytes(block);
        damaged[5] ^= 1;
        Files.write(block, damaged);
        assertThat(readAll("1", folder, "2g")).isOne();
        assertThat(readAll("1", folder, "2g")).isZero();
        assertThat(readAll("2", folder, "2g")).isPositive();
    }

    @Test
    void theDiskKeepsToItsLimitAndToItsOwnFiles(@TempDir Path folder) throws IOException {
        Path other = Files.writeString(
                Files.createDirectory(folder.resolve("ranges")).resolve("notes"), "");
        assertThat(readAll("1", folder, "3m") + readAll("2", folder, "3m")).isPositive();
        assertThat(Location.of(folder).child("ranges").list().stream()
                        .mapToLong(FileStatus::size)
                        .sum())
                .isBetween(1L << 20, 3L << 20);
        assertThat(other).exists();
    }

    @Test
    void aFolderThatCannotBeWrittenFailsNoRead(@TempDir Path folder) throws IOException {
        assertThat(readAll("1", Files.createFile(folder.resolve("file")), "1g")).isPositive();
    }
}
