package dev.vonk.delta.protocol;

import static dev.vonk.data.error.VonkException.analysis;

import dev.vonk.data.error.VonkException;
import dev.vonk.delta.action.Metadata;
import dev.vonk.delta.action.Protocol;
import dev.vonk.formats.storage.Location;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/// Checks a table's protocol against what Vonk can do, and raises it. Nothing here lowers one.
public final class Protocols {
    /// What a new table starts from.
    public static final Protocol INITIAL = legacy(1, 2);

    private Protocols() {}

    public static void requireReadable(Protocol protocol, Location table) {
        if (protocol.minReaderVersion() > Protocol.READER_WITH_FEATURES) {
            throw refusal(
                    "DELTA_INVALID_PROTOCOL_VERSION", table, "read", "reader version " + protocol.minReaderVersion());
        }
        List<String> unknown = protocol.readerFeatures().stream()
                .filter(title -> Feature.named(title).isEmpty())
                .toList();
        if (!unknown.isEmpty()) {
            throw refusal(
                    "DELTA_UNSUPPORTED_FEATURES_FOR_READ",
                    table,
                    "read",
                    "the feature " + String.join(" and ", unknown));
        }
    }

    public static void requireWritable(Protocol protocol, Metadata metadata, Location table) {
        requireReadable(protocol, table);
        if (protocol.minWriterVersion() > Protocol.WRITER_WITH_FEATURES) {
            throw refusal(
                    "DELTA_INVALID_PROTOCOL_VERSION", table, "write", "writer version " + protocol.minWriterVersion());
        }
        List<String> lacking = titles(protocol).stream()
                .filter(title -> Feature.named(title)
                        .filter(feature -> feature.isWritable(metadata))
                        .isEmpty())
                .toList();
        if (!lacking.isEmpty()) {
            throw refusal(
                    "DELTA_UNSUPPORTED_FEATURES_FOR_WRITE",
                    table,
                    "write",
                    "the feature " + String.join(" and ", lacking));
        } else if (TableProperty.MANIFESTS.of(metadata)) {
            throw refusal(
                    "DELTA_UNSUPPORTED_FEATURES_FOR_WRITE",
                    table,
                    "write",
                    "manifests (" + TableProperty.MANIFESTS.key() + ")");
        }
    }

    /// The names of all the features that the protocol has, listed or implied.
    public static NavigableSet<String> titles(Protocol protocol) {
        NavigableSet<String> titles = new TreeSet<>(protocol.writerFeatures());
        Stream.of(Feature.values())
                .filter(feature -> feature.isIn(protocol))
                .forEach(feature -> titles.add(feature.title()));
        return titles;
    }

    /// The protocol as `SHOW TBLPROPERTIES` has it.
    public static Map<String, String> asProperties(Protocol protocol) {
        Map<String, String> properties = new HashMap<>();
        properties.put(TableProperty.MIN_READER_VERSION.key(), String.valueOf(protocol.minReaderVersion()));
        properties.put(TableProperty.MIN_WRITER_VERSION.key(), String.valueOf(protocol.minWriterVersion()));
        protocol.writerFeatures().forEach(title -> properties.put(TableProperty.FEATURE + title, "supported"));
        return properties;
    }

    /// Whether a property asks for a protocol, and so is not stored.
    public static boolean isRequest(String key) {
        return key.startsWith(TableProperty.FEATURE)
                || key.equals(TableProperty.MIN_READER_VERSION.key())
                || key.equals(TableProperty.MIN_WRITER_VERSION.key());
    }

    /// The protocol with the fewest features that has all of `current`'s, those that the metadata uses, and those
    /// that its properties ask for.
    public static Protocol serving(Protocol current, Metadata metadata, boolean isNew) {
        Protocol protocol = withVersions(
                current,
                TableProperty.MIN_READER_VERSION.of(metadata),
                TableProperty.MIN_WRITER_VERSION.isSet(metadata) ? TableProperty.MIN_WRITER_VERSION.of(metadata) : 1);
        for (Map.Entry<String, String> property : metadata.properties().entrySet()) {
            if (property.getKey().startsWith(TableProperty.FEATURE)) {
                protocol = with(
                        protocol,
                        requested(property.getKey().substring(TableProperty.FEATURE.length()), property.getValue()));
            }
        }
        for (Feature feature : Feature.values()) {
            if (feature.isUsedBy(metadata)
                    && !feature.isIn(protocol)
                    && !titles(protocol).contains(feature.title() + "-preview")) {
                requireAutomatic(feature, protocol, isNew);
                protocol = with(protocol, feature);
            }
        }
        return protocol;
    }

    /// At least these versions, with the features that they imply.
    public static Protocol withVersions(Protocol current, long reader, long writer) {
        if (reader < 1
                || reader > Protocol.READER_WITH_FEATURES
                || writer < 1
                || writer > Protocol.WRITER_WITH_FEATURES) {
            throw new VonkException(
                    VonkException.Kind.ILLEGAL_ARGUMENT,
                    "DELTA_INVALID_PROTOCOL_VERSION",
                    "Delta's reader versions run from 1 to 3 and its writer versions from 1 to 7, so there is no protocol ("
                            + reader + ", " + writer + ").");
        }
        NavigableSet<String> titles = titles(current);
        if (writer < Protocol.WRITER_WITH_FEATURES) {
            titles.addAll(titles(legacy((int) reader, (int) writer)));
        }
        return holding(
                titles,
                Math.max(current.minReaderVersion(), (int) reader),
                Math.max(current.minWriterVersion(), (int) writer),
                current);
    }

    public static Protocol with(Protocol current, Feature feature) {
        NavigableSet<String> titles = titles(current);
        if (!titles.add(feature.title())) {
            return current;
        } else if (feature == Feature.CLUSTERING) {
            titles.add(Feature.DOMAIN_METADATA.title());
        }
        return holding(
                titles,
                Math.max(current.minReaderVersion(), feature.reader),
                Math.max(current.minWriterVersion(), feature.writer),
                current);
    }

    /// Plain versions if they imply exactly these features, since older programs understand those.
    private static Protocol holding(NavigableSet<String> titles, int reader, int writer, Protocol current) {
        if (reader < Protocol.READER_WITH_FEATURES
                && writer < Protocol.WRITER_WITH_FEATURES
                && titles(legacy(reader, writer)).equals(titles)) {
            return legacy(reader, writer);
        }
        NavigableSet<String> forReaders = new TreeSet<>(current.readerFeatures());
        if (reader == Protocol.READER_WITH_FEATURES) {
            titles.stream()
                    .filter(title -> Feature.named(title)
                            .filter(feature -> feature.reader > 1)
                            .isPresent())
                    .forEach(forReaders::add);
        }
        return new Protocol(reader, Protocol.WRITER_WITH_FEATURES, forReaders, titles);
    }

    private static Feature requested(String title, String status) {
        if (!status.equalsIgnoreCase("supported") && !status.equalsIgnoreCase("enabled")) {
            throw analysis(
                    "DELTA_UNSUPPORTED_FEATURE_STATUS",
                    "The property " + TableProperty.FEATURE + title + " can only be 'supported', not '" + status
                            + "'.");
        }
        return Feature.named(title)
                .orElseThrow(() -> analysis(
                        "DELTA_UNSUPPORTED_FEATURES_IN_CONFIG",
                        "Vonk does not know the Delta table feature " + title + "."));
    }

    /// A mere column must not lock a table's other readers out.
    private static void requireAutomatic(Feature feature, Protocol protocol, boolean isNew) {
        boolean manual = feature == Feature.COLUMN_DEFAULTS
                || ((feature == Feature.TIMESTAMP_NTZ || feature == Feature.VARIANT)
                        && !isNew
                        && protocol.minReaderVersion() < Protocol.READER_WITH_FEATURES);
        if (manual) {
            throw analysis(
                    feature == Feature.COLUMN_DEFAULTS
                            ? "WRONG_COLUMN_DEFAULTS_FOR_DELTA_FEATURE_NOT_ENABLED"
                            : "DELTA_FEATURES_REQUIRE_MANUAL_ENABLEMENT",
                    "This needs the table feature " + feature.title()
                            + ", which older programs lack, and which cannot be taken away again. To add it, set the table property '"
                            + TableProperty.FEATURE + feature.title() + "' = 'supported'.");
        }
    }

    private static Protocol legacy(int reader, int writer) {
        return new Protocol(reader, writer, Set.of(), Set.of());
    }

    private static VonkException refusal(String condition, Location table, String verb, String need) {
        return new VonkException(
                VonkException.Kind.UNSUPPORTED,
                condition,
                "Vonk cannot " + verb + " the Delta table at " + table + ", which needs " + need + ".");
    }
}
