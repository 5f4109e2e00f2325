package dev.vonk.formats.storage.hadoop;

import dev.vonk.data.Credentials;
import dev.vonk.formats.storage.FileChangedException;
import dev.vonk.formats.storage.Location;
import dev.vonk.formats.storage.StorageSettings;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.net.URI;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.security.AccessControlException;
import org.apache.hadoop.security.UserGroupInformation;
import org.jspecify.annotations.Nullable;

/// A Hadoop file system, opened on first use, and the one way in to it.
final class Connection {
    /// Where Hadoop's own defaults do not suit. Ranges are planned and cached above it, so it must not read ahead.
    private static final Map<String, String> DEFAULTS = Map.of(
            "fs.s3.impl", "org.apache.hadoop.fs.s3a.S3AFileSystem",
            "fs.s3a.input.stream.type", "classic",
            "fs.s3a.readahead.range", "1",
            "fs.azure.enable.readahead", "false");

    interface Call<T extends @Nullable Object> {
        T apply(FileSystem system, Path path) throws IOException;
    }

    interface Action {
        void apply(FileSystem system, Path path) throws IOException;
    }

    private final String store;
    private final StorageSettings settings;
    private @Nullable FileSystem system;

    Connection(String store, StorageSettings settings) {
        this.store = store;
        this.settings = settings;
    }

    Path path(Location location) {
        int colon = store.indexOf(':');
        String host = store.substring(colon + "://".length());
        return new Path(store.substring(0, colon), host.isEmpty() ? null : host, location.path());
    }

    /// Hadoop finds its classes through the thread's loader. Its failures come out as the JDK's, without their
    /// causes, whose messages could hold a credential.
    <T extends @Nullable Object> T call(Location location, Call<T> call) throws IOException {
        Thread thread = Thread.currentThread();
        ClassLoader before = thread.getContextClassLoader();
        thread.setContextClassLoader(Connection.class.getClassLoader());
        try {
            return call.apply(system(), path(location));
        } catch (FileNotFoundException _) {
            throw new NoSuchFileException(location.toString());
        } catch (AccessDeniedException | AccessControlException e) {
            throw new AccessDeniedException(describe(e));
        } catch (FileChangedException | java.nio.file.FileSystemException e) {
            throw e;
        } catch (IOException | RuntimeException e) {
            throw new IOException(describe(e));
        } finally {
            thread.setContextClassLoader(before);
        }
    }

    void run(Location location, Action action) throws IOException {
        var _ = call(location, (open, path) -> {
            action.apply(open, path);
            return true;
        });
    }

    private String describe(Exception failure) {
        // A server may quote the signed request, with its tokens.
        String text = failure.toString().replaceAll("(https?://[^\\s?]*)\\?\\S*", "$1");
        return Credentials.scrub(text, settings.values());
    }

    private synchronized FileSystem system() throws IOException {
        if (system == null) {
            Configuration configuration = new Configuration();
            String folder = System.getenv("HADOOP_CONF_DIR");
            for (String name : folder == null ? List.<String>of() : List.of("core-site.xml", "hdfs-site.xml")) {
                java.nio.file.Path file = java.nio.file.Path.of(folder, name);
                if (Files.exists(file)) {
                    configuration.addResource(file.toUri().toURL());
                }
            }
            DEFAULTS.forEach(configuration::set);
            settings.values().forEach(configuration::set);
            if ("kerberos".equalsIgnoreCase(configuration.get("hadoop.security.authentication"))) {
                UserGroupInformation.setConfiguration(configuration);
            }
            system = FileSystem.newInstance(URI.create(store + "/"), configuration);
        }
        return system;
    }
}
