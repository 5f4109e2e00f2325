package dev.vonk.delta.action;

import java.util.Set;
/// What a program must understand to read or write a table. Readers' features are listed from reader version 3 on, and
/// writers' from writer version 7 on; below those the versions imply them.

public record Protocol(
        int minReaderVersion, int minWriterVersion, Set<String> readerFeatures, Set<String> writerFeatures)
        implements Action {
    public static final int READER_WITH_FEATURES = 3;
    public static final int WRITER_WITH_FEATURES = 7;
}
