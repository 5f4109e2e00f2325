package dev.vonk.formats.file;

import dev.vonk.data.error.VonkException;
import dev.vonk.formats.storage.FileStatus;
import dev.vonk.formats.storage.Location;
import dev.vonk.formats.storage.Parallel;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystems;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Stream;

/// Globs, and the rules for the names of files.
public final class Locations {
    private static final Pattern WILDCARD = Pattern.compile("[*?\\[{\\\\]");
    private static final Pattern INNERMOST_BRACES = Pattern.compile("(?<!\\\\)\\{([^{}]*)}");

    private Locations() {}

    /// The visible files at and below some paths, the empty ones too.
    public static List<DataFile> files(List<String> paths, FileOptions options) {
        return Listing.of(paths, options).entries().stream()
                .map(Listing.Entry::file)
                .toList();
    }

    /// Whether there is something besides an unpublished write.
    public static boolean exists(Location location) {
        try {
            FileStatus found = location.status();
            if (found == null || !found.isFolder()) {
                return found != null;
            }
            return location.isLocal()
                    ? !FolderTree.children(location).isEmpty()
                            || location.list().isEmpty()
                    : holdsFile(location);
        } catch (NoSuchFileException _) {
            return false;
        } catch (IOException e) {
            throw listingFailed(location.toString(), e);
        }
    }

    /// In an object store, an empty folder may linger after its last file has gone.
    private static boolean holdsFile(Location folder) throws IOException {
        for (FileStatus child : FolderTree.children(folder)) {
            if (!child.isFolder() || holdsFile(child.location())) {
                return true;
            }
        }
        return false;
    }

    static VonkException listingFailed(String location, IOException cause) {
        return VonkException.execution(
                "FAILED_READ_FILE.NO_HINT",
                "The files at " + location + " cannot be listed: " + describe(cause) + ".",
                cause);
    }

    /// The files and folders that a path or a glob stands for.
    static List<FileStatus> expand(Location glob) throws IOException {
        Map<Location, FileStatus> found = new LinkedHashMap<>();
        for (String path : alternatives(glob.path()).distinct().toList()) {
            for (FileStatus match : matches(new Location(glob.store(), "/", glob.settings()).resolve(path))) {
                found.putIfAbsent(match.location(), match);
            }
        }
        return List.copyOf(found.values());
    }

    /// The deepest folder that holds all that a glob can stand for.
    static Location fixedPart(Location glob) {
        return WILDCARD.matcher(glob.path()).find() ? fixedPart(glob.parent()) : glob;
    }

    /// Tests a name against a glob in Hadoop's syntax.
    static Predicate<String> nameMatches(String glob) {
        try {
            var matcher = FileSystems.getDefault().getPathMatcher("glob:" + glob.replace("[^", "[!"));
            return name -> matcher.matches(Path.of(name));
        } catch (PatternSyntaxException e) {
            throw Location.invalid(glob, e.getDescription());
        }
    }

    /// Whether Spark passes over a file or folder of this name. A partition column may begin with an underscore.
    public static boolean isHidden(String name) {
        return name.startsWith(".") || (name.startsWith("_") && !name.contains("=")) || name.endsWith("._COPYING_");
    }

    /// The cause of a failure in words: the JDK's message is often the bare path.
    public static String describe(IOException failure) {
        return failure instanceof AccessDeniedException
                ? "no permission for " + failure.getMessage()
                : failure.getMessage() + " (" + failure.getClass().getSimpleName() + ")";
    }

    /// Braces may span several folders, so they are multiplied out before the glob is cut into names.
    private static Stream<String> alternatives(String glob) {
        Matcher braces = INNERMOST_BRACES.matcher(glob);
        if (!braces.find()) {
            return Stream.of(glob);
        }
        String before = glob.substring(0, braces.start());
        String after = glob.substring(braces.end());
        return Stream.of(braces.group(1).split(",", -1)).flatMap(choice -> alternatives(before + choice + after));
    }

    private static List<FileStatus> matches(Location glob) throws IOException {
        FileStatus literal = glob.status();
        if (literal != null || fixedPart(glob).equals(glob)) {
            return literal == null ? List.of() : List.of(literal);
        }
        Predicate<String> wanted = nameMatches(glob.name());
        List<FileStatus> folders =
                matches(glob.parent()).stream().filter(FileStatus::isFolder).toList();
        return Parallel.map(glob.isLocal(), folders, folder -> FolderTree.children(folder.location())).stream()
                .flatMap(List::stream)
                .filter(child -> wanted.test(child.name()))
                .toList();
    }
}
