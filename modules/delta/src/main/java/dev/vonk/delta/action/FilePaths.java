package dev.vonk.delta.action;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.vonk.data.error.VonkException;
import dev.vonk.formats.storage.Location;
import dev.vonk.formats.storage.StorageSettings;
import java.util.HexFormat;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/// The paths in the log, which are URIs: absolute, or relative to the table's folder.
public final class FilePaths {
    private static final Pattern ABSOLUTE = Pattern.compile("[A-Za-z][A-Za-z0-9+.-]*:(?://[^/]*|(?=/))|(?=/)");

    private FilePaths() {}

    public static String encode(String relative) {
        StringBuilder encoded = new StringBuilder();
        for (byte unit : relative.getBytes(UTF_8)) {
            if (unit > 0 && (Character.isLetterOrDigit(unit) || "-._~/=".indexOf(unit) >= 0)) {
                encoded.append((char) unit);
            } else {
                encoded.append('%').append(HexFormat.of().withUpperCase().toHexDigits(unit));
            }
        }
        return encoded.toString();
    }

    public static Location resolve(Location table, String path) {
        Matcher absolute = ABSOLUTE.matcher(path);
        if (!absolute.lookingAt()) {
            return table.resolve(decode(path));
        }
        String store = absolute.group().isEmpty()
                ? table.store()
                : absolute.group().startsWith("file:") ? "" : absolute.group();
        return new Location(store, "/", store.isEmpty() ? StorageSettings.NONE : table.settings())
                .resolve(decode(path.substring(absolute.end())));
    }

    /// Equal for all the ways to spell one file's path.
    public static String key(Location table, String path) {
        if (path.indexOf(':') < 0 && path.indexOf('%') < 0 && !path.startsWith("/")) {
            return path;
        }
        Location file = resolve(table, path);
        return file.isWithin(table) ? file.relativeTo(table) : file.toString();
    }

    private static String decode(String path) {
        if (path.indexOf('%') < 0) {
            return path;
        }
        try {
            return java.net.URLDecoder.decode(path.replace("+", "%2B"), UTF_8);
        } catch (IllegalArgumentException e) {
            throw VonkException.execution(
                    "DELTA_STATE_RECOVER_ERROR",
                    "The Delta log names the file '" + path + "', which is not a valid URI.",
                    e);
        }
    }
}
