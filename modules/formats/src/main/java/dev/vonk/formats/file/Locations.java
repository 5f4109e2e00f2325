package dev.vonk.formats.file;

import dev.vonk.data.error.VonkException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Stream;

/// Turns the paths, `file:` URIs and globs that users write into local paths.
public final class Locations {
    private static final Pattern SCHEME = Pattern.compile("([A-Za-z][A-Za-z0-9+.-]*):(?://([^/]*)|(?=/))");
    private static final Pattern WILDCARD = Pattern.compile("[*?\\[{\\\\]");
    private static final Pattern INNERMOST_BRACES = Pattern.compile("(?<!\\\\)\\{([^{}]*)}");

    private Locations() {}

    /// An absolute path. As in Spark, a URI is not percent-decoded.
    public static Path resolve(String location) {
        String local = location;
        Matcher uri = SCHEME.matcher(location);
        if (uri.lookingAt()) {
            String host = uri.group(2);
            if (!uri.group(1).equalsIgnoreCase("file")) {
                throw VonkException.unsupported("the storage scheme " + uri.group(1) + ":");
            }
            if (host != null && !host.isEmpty() && !host.equals("localhost")) {
                throw invalid(location, "it names the host '" + host + "'; a local URI begins with file:///");
            }
            local = location.substring(uri.end());
        }
        if (local.isBlank()) {
            throw invalid(location, "it is empty");
        }
        try {
            return Path.of(local).toAbsolutePath().normalize();
        } catch (InvalidPathException e) {
            throw invalid(location, e.getReason() + " (names beyond ASCII need a UTF-8 locale)");
        }
    }

    public static boolean exists(String location) {
        Path path = resolve(location);
        try {
            return Files.exists(path) && !Staging.isAllThereIs(path);
        } catch (IOException e) {
            throw listingFailed(location, e);
        }
    }

    static VonkException listingFailed(String location, IOException cause) {
        return VonkException.execution(
                "FAILED_READ_FILE.NO_HINT",
                "The files at " + location + " cannot be listed: " + describe(cause) + ".",
                cause);
    }

    /// The files and folders that a path or a glob stands for: at least one.
    static List<Path> expand(String location) throws IOException {
        Path literal = resolve(location);
        if (Files.exists(literal)) {
            return List.of(literal);
        }
        List<Path> found = new ArrayList<>();
        if (WILDCARD.matcher(location).find()) {
            for (String glob : alternatives(literal.toString()).distinct().toList()) {
                found.addAll(matches(Path.of(glob)));
            }
        }
        if (found.isEmpty()) {
            throw VonkException.analysis("PATH_NOT_FOUND", "There is no file or folder at " + literal + ".");
        }
        return found.stream().distinct().toList();
    }

    /// Tests a path's last name against a glob in Hadoop's syntax.
    static Predicate<Path> nameMatches(String glob) {
        try {
            var matcher = FileSystems.getDefault().getPathMatcher("glob:" + glob.replace("[^", "[!"));
            return path -> matcher.matches(path.getFileName());
        } catch (PatternSyntaxException e) {
            throw invalid(glob, e.getDescription());
        }
    }

    static String name(Path path) {
        return String.valueOf(path.getFileName());
    }

    /// Whether Spark passes over a file or folder of this name. A partition column may begin with an underscore.
    static boolean isHidden(Path path) {
        String name = name(path);
        return name.startsWith(".") || (name.startsWith("_") && !name.contains("=")) || name.endsWith("._COPYING_");
    }

    /// What a folder holds, sorted by name.
    static List<Path> children(Path folder) throws IOException {
        try (Stream<Path> entries = Files.list(folder)) {
            return entries.sorted().toList();
        }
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

    private static List<Path> matches(Path glob) throws IOException {
        Path parent = glob.getParent();
        if (parent == null || Files.exists(glob)) {
            return List.of(glob);
        }
        Predicate<Path> wanted = nameMatches(name(glob));
        List<Path> found = new ArrayList<>();
        for (Path folder : matches(parent)) {
            if (Files.isDirectory(folder)) {
                Staging.settledChildren(folder).stream().filter(wanted).forEach(found::add);
            }
        }
        return found;
    }

    private static VonkException invalid(String location, String why) {
        return new VonkException(
                VonkException.Kind.ILLEGAL_ARGUMENT,
                "INVALID_PARAMETER_VALUE",
                "'" + location + "' is not a valid path: " + why + ".");
    }
}
