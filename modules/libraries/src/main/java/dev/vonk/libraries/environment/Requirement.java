package dev.vonk.libraries.environment;

import dev.vonk.data.error.VonkException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/// A library as a user asks for it: by name, in its language's notation, or as a local file.
public record Requirement(Language language, String text) {
    private static final Pattern PYTHON_NAME = Pattern.compile("[A-Za-z0-9][\\w.-]*( *[\\[(<>=!~;][^@/\\\\#$]*)?");
    private static final Pattern COORDINATES = Pattern.compile("([\\w.-]+:){2,4}[\\w.+,\\[\\]()-]+");
    private static final Pattern R_NAME = Pattern.compile("[A-Za-z][A-Za-z0-9.]*(==[0-9][0-9.-]*)?");
    private static final Pattern R_FILE = Pattern.compile("(.*/)?[A-Za-z][A-Za-z0-9.]*_[0-9][0-9.-]*\\.tar\\.gz");
    private static final Pattern WHEEL = Pattern.compile("(.*/)?[^/-]+(-[^/-]+){4,5}\\.whl");

    /// Refuses what an installer would take for an option, and URLs, which may hold a password.
    public Requirement {
        text = text.strip();
        if (text.contains("://")) {
            throw VonkException.unsupported(
                    "a library given as a URL. Name its index to pip, uv, Maven or R, or add its file");
        }
        Pattern named = switch (language) {
            case PYTHON -> PYTHON_NAME;
            case JAVA -> COORDINATES;
            case R -> R_NAME;
        };
        boolean looksLikeFile = Stream.of(".whl", ".jar", ".tar.gz", ".zip").anyMatch(text::endsWith);
        boolean valid =
                looksLikeFile ? isFile(language, text) : named.matcher(text).matches() && !text.contains(" -");
        if (!valid || text.chars().anyMatch(Character::isISOControl)) {
            throw new VonkException(
                    VonkException.Kind.ILLEGAL_ARGUMENT,
                    "INVALID_LIBRARY",
                    "'" + text + "' is not a library for " + language.title() + ". The forms are name, 'name>=1.2' "
                            + "and name-1.2-py3-none-any.whl for Python; group:artifact:version and file.jar for Java; "
                            + "r:name, r:name==1.2 and name_1.2.tar.gz for R.");
        }
    }

    /// From the command line, where the form tells the language.
    public static Requirement parse(String given) {
        String text = given.strip();
        if (text.matches("[rR]:[^:]*")) {
            return new Requirement(Language.R, text.substring(2));
        }
        if (isFile(Language.R, text)) {
            return new Requirement(Language.R, text);
        }
        boolean isJava = isFile(Language.JAVA, text) || (text.contains(":") && !text.endsWith(".whl"));
        return new Requirement(isJava ? Language.JAVA : Language.PYTHON, text);
    }

    /// Splits at the commas that are not part of a range of versions or a list of extras.
    public static List<Requirement> parseAll(String list) {
        return Stream.of(list.split(",(?! *[<>=!~])(?![^\\[(]*[\\])])", -1))
                .filter(text -> !text.isBlank())
                .map(Requirement::parse)
                .toList();
    }

    public boolean isFile() {
        return isFile(language, text);
    }

    /// What stays the same from one version to the next.
    public String name() {
        String base = isFile() ? text.substring(text.lastIndexOf('/') + 1) : text;
        return switch (language) {
            case PYTHON -> pythonName(isFile() ? base.split("-", 2)[0] : base);
            case JAVA -> isFile() ? base : base.substring(0, base.lastIndexOf(':'));
            case R -> base.split("[_=]", 2)[0];
        };
    }

    /// With a file's path made absolute.
    public Requirement from(Path folder) {
        return isFile()
                ? new Requirement(language, folder.resolve(text).normalize().toString())
                : this;
    }

    Path existingFile() {
        Path file = Path.of(text);
        if (!file.toFile().isFile()) {
            throw VonkException.execution(
                    Environment.NOT_AVAILABLE, "The library " + file + " is not there: there is no such file.", null);
        }
        return file;
    }

    /// The normal form of the name that `text` begins with.
    public static String pythonName(String text) {
        return text.split("[^\\w.-]", 2)[0].replaceAll("[-_.]+", "-").toLowerCase(Locale.ROOT);
    }

    private static boolean isFile(Language language, String text) {
        return switch (language) {
            case PYTHON -> WHEEL.matcher(text).matches();
            case JAVA -> text.endsWith(".jar");
            case R -> R_FILE.matcher(text).matches();
        };
    }
}
