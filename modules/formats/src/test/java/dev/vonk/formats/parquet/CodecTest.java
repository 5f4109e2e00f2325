package dev.vonk.formats.parquet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.airlift.compress.v3.MalformedInputException;
import io.airlift.compress.v3.snappy.SnappyJavaDecompressor;
import java.io.ByteArrayOutputStream;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.LongStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class CodecTest {
    @Property(tries = 60, seed = "1")
    void everyCodecReadsWhatItWrote(@ForAll Codec codec, @ForAll long seed) {
        byte[] plain = sample(new Random(seed), 300_000);
        byte[] compressed = compress(codec, plain);
        assertThat(decompress(codec, compressed, plain.length)).isEqualTo(plain);
        assertThat(codec.maxDecompressedLength(compressed.length)).isGreaterThanOrEqualTo(plain.length);
        assertThatThrownBy(() -> decompress(codec, compressed, plain.length + 1))
                .isInstanceOf(RuntimeException.class);
    }

    @Test
    void bareLz4BlocksAreReadUnderHadoopsName() {
        byte[] plain = sample(new Random(1), 5000);
        assertThat(decompress(Codec.LZ4_HADOOP, compress(Codec.LZ4_RAW, plain), plain.length))
                .isEqualTo(plain);
    }

    /// Compressors use few of the possible elements, so these blocks are made up element by element.
    @Property(tries = 500, seed = "2")
    void ourSnappyDecoderAgreesWithTheLibraryOnAnyBlock(@ForAll long seed) {
        Random random = new Random(seed);
        ByteArrayOutputStream elements = new ByteArrayOutputStream();
        int size = 0;
        // Only a long block with no run of whole words gets to the loop for text.
        boolean text = random.nextBoolean();
        while (size < (text ? 16_000 : 4000)) {
            int literal = size == 0 ? 1 + random.nextInt(60) : random.nextInt(random.nextInt(10) == 0 ? 61 : 6);
            if (literal > 0) {
                elements.write(literal - 1 << 2);
                random.ints(literal).forEach(elements::write);
                size += literal;
            }
            int length = !text && literal < 8 && random.nextInt(10) > 1 ? 8 - literal : 1 + random.nextInt(64);
            int distance = 1 + random.nextInt(Math.min(size, random.nextBoolean() ? 17 : size));
            int kind = length >= 4 && length < 12 && distance < 2048 && random.nextBoolean()
                    ? 1
                    : random.nextInt(30) > 0 ? 2 : 3;
            elements.write(kind | (kind == 1 ? length - 4 << 2 | distance >>> 8 << 5 : length - 1 << 2));
            elements.write(HandmadeFile.longs(distance), 0, 1 << kind - 1);
            size += length;
        }
        byte[] block =
                HandmadeFile.join(new byte[] {(byte) (size | 0x80), (byte) (size >>> 7)}, elements.toByteArray());
        byte[] expected = new byte[size];
        new SnappyJavaDecompressor().decompress(block, 0, block.length, expected, 0, size);
        assertThat(decompress(Codec.SNAPPY, block, size)).isEqualTo(expected);

        block[2 + random.nextInt(block.length - 2)] ^= (byte) (1 << random.nextInt(8));
        try {
            new SnappyJavaDecompressor().decompress(block, 0, block.length, expected, 0, size);
        } catch (MalformedInputException | IllegalArgumentException _) {
            assertThatThrownBy(() -> decompress(Codec.SNAPPY, block, expected.length))
                    .isInstanceOf(Damage.class);
            return;
        }
        assertThat(decompress(Codec.SNAPPY, block, size)).isEqualTo(expected);
    }

    /// Stretches of integers of some width, sorted or not, as PLAIN pages hold them.
    private static byte[] sample(Random random, int longest) {
        ByteArrayOutputStream plain = new ByteArrayOutputStream();
        for (int size = 1 + random.nextInt(longest); plain.size() < size; ) {
            LongStream values = random.longs(1 + random.nextInt(2000), 0, 1L << random.nextInt(63));
            plain.writeBytes(HandmadeFile.longs((random.nextBoolean() ? values : values.sorted()).toArray()));
        }
        return plain.toByteArray();
    }

    private static byte[] compress(Codec codec, byte[] plain) {
        byte[] target = new byte[3 + codec.maxCompressedLength(plain.length)];
        return Arrays.copyOfRange(target, 3, 3 + codec.compress(plain, 0, plain.length, target, 3));
    }

    private static byte[] decompress(Codec codec, byte[] compressed, int size) {
        byte[] plain = new byte[size];
        codec.decompress(HandmadeFile.join(new byte[5], compressed), 5, compressed.length, plain, size);
        return plain;
    }
}
