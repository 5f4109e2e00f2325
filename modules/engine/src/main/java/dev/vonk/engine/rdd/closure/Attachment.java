package dev.vonk.engine.rdd.closure;

import org.jspecify.annotations.Nullable;

/// Something that never changes and that tasks may share. It is not serialised with a stage but goes beside it, among
/// its [Constants], so this process passes it by reference and a cluster need send it to each executor only once.
public record Attachment<T extends @Nullable Object>(T value) {}
