package dev.vonk.formats.storage;

import dev.vonk.data.Settings;
import dev.vonk.data.error.VonkException;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/// Where a file or a folder is, with the settings that open it. It is plain data, so it can travel in a split.
///
/// Whatever the store, something that is missing is a [NoSuchFileException].
///
/// @param store such as `s3a://bucket`, and empty for the local disk
/// @param path absolute, with no `.`, `..` or final slash
public record Location(String store, String path, StorageSettings settings) {
    /// Begins the name of a file that is about to be put in place, or that a kill left behind.
    public static final String DRAFT = ".vonk-put-";

    private static final Pattern SCHEME = Pattern.compile("([A-Za-z][A-Za-z0-9+.-]*):(?://([^/]*)|(?=/))");
    private static final Pattern PASSWORD = Pattern.compile("[^/:@]*:(?![0-9]*(/|$))[^@]*@");

    /// A path or a URI as users write it. As in Spark, a URI is not percent-decoded.
    public static Location of(String text, Map<String, String> options, Settings settings) {
        Matcher uri = SCHEME.matcher(text);
        if (!uri.lookingAt()) {
            return local(text, text);
        }
        String scheme = uri.group(1).toLowerCase(Locale.ROOT);
        String host = uri.group(2) == null ? "" : uri.group(2);
        if (!host.isEmpty() && PASSWORD.matcher(text.substring(uri.start(2))).lookingAt()) {
            throw invalid(scheme + "://...", "it holds a password; give credentials as fs.* settings");
        }
        if (!scheme.equals("file")) {
            return new Location(
                    scheme + "://" + host, normalize(text.substring(uri.end())), StorageSettings.of(options, settings));
        }
        if (!host.isEmpty() && !host.equals("localhost")) {
            throw invalid(text, "it names the host '" + host + "'; a local URI begins with file:///");
        }
        return local(text.substring(uri.end()), text);
    }

    public static Location of(Path local) {
        return new Location("", local.toAbsolutePath().normalize().toString(), StorageSettings.NONE);
    }

    public boolean isLocal() {
        return store.isEmpty();
    }

    public Path localPath() {
        if (!isLocal()) {
            throw new IllegalStateException(this + " is not on the local disk");
        }
        try {
            return Path.of(path);
        } catch (InvalidPathException e) {
            throw invalid(path, e);
        }
    }

    /// The last name of the path, which is empty for a store's root.
    public String name() {
        return path.substring(path.lastIndexOf('/') + 1);
    }

    /// A store's root is its own parent.
    public Location parent() {
        return new Location(store, path.substring(0, Math.max(1, path.lastIndexOf('/'))), settings);
    }

    /// `name` must be a single name.
    public Location child(String name) {
        return new Location(store, path.length() == 1 ? path + name : path + "/" + name, settings);
    }

    /// `relative` may be several names, or none.
    public Location resolve(String relative) {
        return new Location(store, normalize(path + "/" + relative), settings);
    }

    /// Whether this is `folder` or lies under it.
    public boolean isWithin(Location folder) {
        int length = folder.path.length();
        return store.equals(folder.store)
                && path.startsWith(folder.path)
                && (length == 1 || length == path.length() || path.charAt(length) == '/');
    }

    /// The way from `folder`, which this must be within.
    public String relativeTo(Location folder) {
        return path.substring(Math.min(path.length(), folder.path.length() == 1 ? 1 : folder.path.length() + 1));
    }

    /// Percent-encoded, and with `file://` before a local path.
    public String uri() {
        try {
            return (isLocal() ? "file://" : store) + new URI(null, null, path, null).getRawPath();
        } catch (URISyntaxException e) {
            throw invalid(toString(), e.getReason());
        }
    }

    /// What is here now, or null.
    public @Nullable FileStatus status() throws IOException {
        return storage().status(this);
    }

    /// What this folder holds, sorted by name.
    public List<FileStatus> list() throws IOException {
        return storage().list(this);
    }

    /// The whole of a small file.
    public byte[] readAll() throws IOException {
        FileStatus file = status();
        if (file == null) {
            throw new NoSuchFileException(toString());
        }
        try (RangeReader reader = storage().open(file)) {
            byte[] content = new byte[Math.toIntExact(file.size())];
            reader.read(0, content, 0, content.length);
            return content;
        }
    }

    /// Starts a file, or starts it again, and makes the folders above it. Once the stream is closed, the file is
    /// on disk. Until then others may see a part of it.
    public OutputStream create() throws IOException {
        return storage().create(this);
    }

    /// Writes or replaces a small file, on disk and in one step.
    public void put(byte[] content) throws IOException {
        storage().put(this, content);
    }

    /// Whether the store guarantees [#putIfAbsent]. If it does not, that method refuses.
    public boolean canPutIfAbsent() throws IOException {
        return storage().canPutIfAbsent(this);
    }

    /// Writes a small file, on disk and in one step, unless there is one. Of all who race, in any process, exactly
    /// one gets true. In a remote store, so do those with the same content. After an exception the file may or may
    /// not be there.
    public boolean putIfAbsent(byte[] content) throws IOException {
        if (!canPutIfAbsent()) {
            throw VonkException.unsupported("commits to " + this + ", whose store cannot make them atomic");
        }
        return storage().putIfAbsent(this, content);
    }

    public void createFolders() throws IOException {
        storage().createFolders(this);
    }

    /// Moves a file or a folder within its store, to a name that is free, and makes the folders above it.
    /// An object store copies, file by file.
    public void renameTo(Location target) throws IOException {
        storage().rename(this, target);
    }

    /// Removes a file, or a folder and all that it holds, if it is there. Follows no links.
    public void delete() throws IOException {
        storage().delete(this);
    }

    public void deleteIfEmpty() throws IOException {
        storage().deleteIfEmpty(this);
    }

    /// The same place, opened with a table's options and a session's settings.
    public Location with(Map<String, String> options, Settings session) {
        return isLocal() ? this : new Location(store, path, StorageSettings.of(options, session));
    }

    /// A place is the same whoever opens it.
    @Override
    public boolean equals(Object other) {
        return other instanceof Location that && path.equals(that.path) && store.equals(that.store);
    }

    @Override
    public int hashCode() {
        return path.hashCode();
    }

    /// As Spark shows the location of a table.
    public String qualified() {
        return isLocal() ? "file:" + path : toString();
    }

    public Storage storage() {
        return isLocal() ? LocalStorage.INSTANCE : RemoteStorage.of(this);
    }

    /// As [#of] reads it, and without the settings.
    @Override
    public String toString() {
        return isLocal() ? path : store + path;
    }

    public static VonkException invalid(String text, String why) {
        return new VonkException(
                VonkException.Kind.ILLEGAL_ARGUMENT,
                "INVALID_PARAMETER_VALUE",
                "'" + text + "' is not a valid path: " + why + ".");
    }

    private static VonkException invalid(String text, InvalidPathException cause) {
        return invalid(text, cause.getReason() + " (names beyond ASCII need a UTF-8 locale)");
    }

    private static Location local(String path, String text) {
        if (path.isBlank()) {
            throw invalid(text, "it is empty");
        }
        try {
            return of(Path.of(path));
        } catch (InvalidPathException e) {
            throw invalid(text, e);
        }
    }

    private static String normalize(String path) {
        Deque<String> names = new ArrayDeque<>();
        for (String name : path.split("/", -1)) {
            if (name.equals("..")) {
                names.pollLast();
            } else if (!name.isEmpty() && !name.equals(".")) {
                names.add(name);
            }
        }
        return "/" + String.join("/", names);
    }
}
