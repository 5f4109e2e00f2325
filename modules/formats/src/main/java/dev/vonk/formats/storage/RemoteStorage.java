package dev.vonk.formats.storage;

import dev.vonk.data.error.VonkException;
import dev.vonk.libraries.Library;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/// Connects to remote stores through Hadoop's file systems, of which only the one that is used is fetched.
final class RemoteStorage {
    private static final String HADOOP = ":3.5.0";
    private static final String AWS = ":2.59.7";
    /// Connectors expect these two of Hadoop, whose client jars have them only under other names.
    private static final String JACKSON = "com.fasterxml.jackson.core:jackson-databind:2.18.6";

    private static final String LANG = "org.apache.commons:commons-lang3:3.18.0";

    private static final Library HDFS = hadoop("Hadoop's HDFS client");
    /// Hadoop asks for the whole AWS SDK, of which it uses a small part.
    private static final Library S3 = hadoop(
            "Hadoop's S3 client",
            "org.apache.hadoop:hadoop-aws" + HADOOP,
            JACKSON,
            LANG,
            "software.amazon.awssdk:s3" + AWS,
            "software.amazon.awssdk:s3-transfer-manager" + AWS,
            "software.amazon.awssdk:apache-client" + AWS,
            "software.amazon.awssdk:netty-nio-client" + AWS,
            "software.amazon.awssdk:sts" + AWS,
            "software.amazon.awssdk:sso" + AWS,
            "software.amazon.awssdk:ssooidc" + AWS,
            "software.amazon.awssdk:kms" + AWS);

    private static final Library AZURE = hadoop(
            "Hadoop's Azure client",
            "org.apache.hadoop:hadoop-azure" + HADOOP,
            JACKSON,
            LANG,
            "commons-io:commons-io:2.16.1");
    private static final Library GOOGLE =
            hadoop("Hadoop's Google Cloud client", "org.apache.hadoop:hadoop-gcp" + HADOOP);

    private record Key(String store, StorageSettings settings) {}

    /// Sessions with other credentials never share a connection.
    private static final Map<Key, Storage> CONNECTED = new ConcurrentHashMap<>();

    private RemoteStorage() {}

    static Storage of(Location location) {
        return CONNECTED.computeIfAbsent(
                new Key(location.store(), location.settings()),
                key -> library(key.store.substring(0, key.store.indexOf(':')))
                        .instance(Storage.class, "HadoopStorage", key.store, key.settings));
    }

    static Library library(String scheme) {
        return switch (scheme) {
            case "s3", "s3a" -> S3;
            case "abfs", "abfss" -> AZURE;
            case "gs" -> GOOGLE;
            case "hdfs", "viewfs" -> HDFS;
            default -> throw VonkException.unsupported("the storage scheme " + scheme + ":");
        };
    }

    private static Library hadoop(String name, String... connector) {
        Stream<String> common = Stream.of(
                "org.apache.hadoop:hadoop-client-api" + HADOOP,
                "org.apache.hadoop:hadoop-client-runtime" + HADOOP,
                "org.slf4j:slf4j-api:2.0.17",
                "org.slf4j:slf4j-nop:2.0.17");
        return new Library(
                name,
                Stream.concat(common, Stream.of(connector)).toList(),
                List.of("software.amazon.awssdk:bundle"),
                "dev.vonk.formats.storage.hadoop");
    }
}
