package dev.vonk.engine.storage;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vonk.libraries.Library;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/// Against Hadoop's mini cluster, which listens on loopback.
@Tag("slow")
class HdfsTest extends RemoteStoreContract {
    private static final Library CLUSTER = new Library(
            "Hadoop's mini cluster",
            List.of(
                    "org.apache.hadoop:hadoop-client-minicluster:3.5.0",
                    "org.apache.hadoop:hadoop-client-api:3.5.0",
                    "org.apache.hadoop:hadoop-client-runtime:3.5.0",
                    "org.junit.jupiter:junit-jupiter-api:5.14.5",
                    "org.slf4j:slf4j-api:2.0.17",
                    "org.slf4j:slf4j-nop:2.0.17"),
            List.of(),
            "");

    private static AutoCloseable cluster;
    private static String uri;

    @BeforeAll
    static void serve(@TempDir Path home) throws Exception {
        ClassLoader before = Thread.currentThread().getContextClassLoader();
        Thread.currentThread().setContextClassLoader(CLUSTER.loader());
        try {
            Class<?> configuration = CLUSTER.loader().loadClass("org.apache.hadoop.conf.Configuration");
            Object builder = CLUSTER.loader()
                    .loadClass("org.apache.hadoop.hdfs.MiniDFSCluster$Builder")
                    .getConstructor(configuration, File.class)
                    .newInstance(configuration.getConstructor().newInstance(), home.toFile());
            cluster = (AutoCloseable) builder.getClass().getMethod("build").invoke(builder);
            uri = cluster.getClass().getMethod("getURI").invoke(cluster).toString();
        } finally {
            Thread.currentThread().setContextClassLoader(before);
        }
    }

    @AfterAll
    static void end() throws Exception {
        if (cluster != null) {
            cluster.close();
        }
    }

    @Override
    String root() {
        return uri + "/tests";
    }

    @Override
    Map<String, String> access() {
        return Map.of("spark.hadoop.dfs.replication", "1");
    }

    @Test
    void itCanCommit() throws IOException {
        assertThat(location("x").canPutIfAbsent()).isTrue();
    }
}
