package dev.vonk.formats.file;

/// A file as it stood when it was listed. A reader that finds another size or time refuses the file.
public record DataFile(String path, long size, long modifiedMillis) {}
