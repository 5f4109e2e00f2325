package dev.vonk.formats.parquet.read;

import dev.vonk.data.type.DataType;
import dev.vonk.formats.parquet.Node;

/// A leaf of a file, and how its values become those of the type that the table wants.
record LeafColumn(Node.Leaf leaf, DataType type, Conversion conversion) {}
