package dev.vonk.engine.catalog;

import dev.vonk.data.Settings;
import dev.vonk.formats.storage.Location;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// One file of the stored catalog: texts under dotted keys, in the JDK's format for properties. A list has numbered
/// keys.
///
/// @param prefix the part of the file that this object reads and writes
/// @param warehouse a path inside it is stored relative to it, so that the folder can be moved
record Document(Properties values, String prefix, Path warehouse) {
    static Document empty(Path warehouse) {
        return new Document(new Properties(), "", warehouse);
    }

    static Optional<Document> read(Path file, Path warehouse) throws IOException {
        try (InputStream in = Files.newInputStream(file)) {
            Document document = empty(warehouse);
            document.values.load(in);
            return Optional.of(document);
        } catch (NoSuchFileException _) {
            return Optional.empty();
        }
    }

    /// Returns once the bytes are on the disk.
    void write(Path file) throws IOException {
        try (FileChannel channel = FileChannel.open(
                file, StandardOpenOption.CREATE, StandardOpenOption.WRITE, StandardOpenOption.TRUNCATE_EXISTING)) {
            values.store(Channels.newOutputStream(channel), null);
            channel.force(true);
        }
    }

    Document put(String key, @Nullable Object value) {
        if (value != null) {
            Object stored = value instanceof Location place && place.isLocal() ? place.localPath() : value;
            values.setProperty(
                    prefix + key,
                    (stored instanceof Path path && path.startsWith(warehouse) ? warehouse.relativize(path) : stored)
                            .toString());
        }
        return this;
    }

    Document putMap(String key, Map<String, String> map) {
        map.forEach((name, value) -> put(key + "." + name, value));
        return this;
    }

    <T> Document putEach(String key, List<T> items, BiConsumer<Document, T> writer) {
        for (int i = 0; i < items.size(); i++) {
            writer.accept(item(key, i), items.get(i));
        }
        return put(key, items.size());
    }

    Document putList(String key, List<String> texts) {
        return putEach(key, texts, (item, text) -> item.put("text", text));
    }

    @Nullable
    String find(String key) {
        return values.getProperty(prefix + key);
    }

    String text(String key) {
        String value = find(key);
        if (value == null) {
            throw new IllegalArgumentException("it lacks the key " + prefix + key);
        }
        return value;
    }

    long number(String key) {
        return Long.parseLong(text(key));
    }

    Path path(String key) {
        return warehouse.resolve(text(key));
    }

    /// With the options and settings that open it.
    Location location(String key, Map<String, String> options, Settings settings) {
        // No path that we store has two slashes in a row.
        return text(key).contains("://") ? Location.of(text(key), options, settings) : Location.of(path(key));
    }

    Map<String, String> map(String key) {
        String start = prefix + key + ".";
        Map<String, String> map = new HashMap<>();
        values.forEach((name, value) -> {
            if (name.toString().startsWith(start)) {
                map.put(name.toString().substring(start.length()), value.toString());
            }
        });
        return map;
    }

    <T> List<T> each(String key, Function<Document, T> reader) {
        return IntStream.range(0, Integer.parseInt(text(key)))
                .mapToObj(i -> reader.apply(item(key, i)))
                .toList();
    }

    List<String> list(String key) {
        return each(key, item -> item.text("text"));
    }

    private Document item(String key, int position) {
        return new Document(values, prefix + key + "." + position + ".", warehouse);
    }
}
