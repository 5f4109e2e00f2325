package dev.vonk.formats.parquet.write;

import dev.vonk.data.memory.Scratch;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.vector.FlatVector;
import dev.vonk.data.vector.Selection;
import dev.vonk.formats.buffer.ByteSink;

/// Chooses a column's encoding by trying each on a sample of its values, in the order in which they will be written.
final class EncodingChooser {
    /// The rows of a sample come in stretches this long.
    static final int STRETCH = 256;

    /// A codec is far slower to undo than any encoding, so what relies on one must be this much smaller.
    private static final double CODEC_HANDICAP = 1.25;
    /// What anything else must save for each value to be preferred to large DELTA blocks.
    private static final double LEAST_BITS_SAVED = 0.75;

    /// @param bits for each row
    /// @param dictionaryBits of those, what the dictionary takes, which each row group has again
    record Choice(ChunkPlan plan, double bits, double dictionaryBits) {
        static final Choice UNSAMPLED = new Choice(ChunkPlan.UNSAMPLED, 0, 0);
    }

    private EncodingChooser() {}

    /// @param rows how many rows the sample stands for
    static Choice choose(ParquetWriter.FieldWriter field, DataType type, FlatVector values, int rows, Scratch scratch) {
        if (!field.node().isLeaf() || !field.node().isStoredAsIs() || type == SimpleType.BOOLEAN) {
            return Choice.UNSAMPLED;
        }
        ColumnSample sample = ColumnSample.of(values, type, STRETCH, rows, scratch);
        if (sample == null) {
            return Choice.UNSAMPLED;
        }
        PhysicalType physical = PhysicalType.of(field.node().element());
        Selection present = Selection.notNull(values.nulls(), values.size(), scratch);
        FlatVector defined = (FlatVector) values.take(present, scratch);
        // Spark reads no BYTE_STREAM_SPLIT, which leaves floating-point numbers only PLAIN.
        int block = type.isFloating() ? 0 : DeltaEncoder.LARGE_BLOCK;
        double bits = cost(physical, defined, block, field.compressor());
        if (sample.isInteger()) {
            for (int other : new int[] {DeltaEncoder.SMALL_BLOCK, 0}) {
                double otherBits = cost(physical, defined, other, field.compressor());
                if (otherBits + LEAST_BITS_SAVED < bits) {
                    block = other;
                    bits = otherBits;
                }
            }
        }
        double entryBits = (double) Byte.SIZE
                * physical.plainBytes(defined, Selection.all(defined.size()).rows(), 0, defined.size())
                / defined.size();
        double dictionaryBits = sample.distinct() * entryBits * values.size() / defined.size() / rows;
        double encodedBits = sample.idBits(sample.changes()) + dictionaryBits;
        return sample.distinct() <= DictionaryEncoder.MOST_EXPECTED_ENTRIES
                        && encodedBits < ColumnWriter.DICTIONARY_ALLOWANCE * bits
                ? new Choice(new ChunkPlan(ChunkPlan.Dictionary.EXPECTED, block, bits), encodedBits, dictionaryBits)
                : new Choice(new ChunkPlan(ChunkPlan.Dictionary.NONE, block, bits), bits, 0);
    }

    /// The bits for each value, with the codec if that is better for all its handicap.
    private static double cost(PhysicalType type, FlatVector values, int deltaBlock, PageCompressor compressor) {
        PageValues page = new PageValues(type);
        page.setDeltaBlock(deltaBlock);
        page.append(values, Selection.all(values.size()).rows(), 0, values.size());
        ByteSink bytes = page.encode().bytes();
        double share = Math.min(1, CODEC_HANDICAP * compressor.ratio(bytes.array(), bytes.size()));
        return share * Byte.SIZE * bytes.size() / values.size();
    }
}
