package dev.vonk.libraries.workspace;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.SYNC;

import dev.vonk.data.error.VonkException;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.UUID;
import org.tomlj.MutableTomlTable;
import org.tomlj.Toml;
import org.tomlj.TomlArray;
import org.tomlj.TomlParseResult;
import org.tomlj.TomlPosition;

/// One of a workspace's files. Written back, it differs only where `content` was changed.
record TomlFile(Path path, String byteOrderMark, MutableTomlTable content) {
    static final long FORMAT = 1;

    static TomlFile read(Path path) {
        String text;
        try {
            text = Files.readString(path);
        } catch (IOException e) {
            throw invalid(
                    path,
                    switch (e) {
                        case CharacterCodingException _ -> "it is not UTF-8 text. Save it with the encoding UTF-8";
                        case NoSuchFileException _ -> "there is no such file";
                        default -> "it cannot be read: " + e;
                    });
        }
        return of(path, text);
    }

    static TomlFile of(Path path, String text) {
        String mark = text.startsWith("\uFEFF") ? "\uFEFF" : "";
        TomlParseResult content = Toml.parse(text.substring(mark.length()));
        if (content.hasErrors()) {
            // The parser's message quotes the text around the fault, which may be a password.
            TomlPosition place = content.errors().getFirst().position();
            boolean repeated =
                    String.valueOf(content.errors().getFirst().getMessage()).contains("previously defined");
            throw invalid(
                    path,
                    (repeated ? "a key is given twice" : "it is not valid TOML") + " at line " + place.line()
                            + ", column " + place.column());
        }
        Object format = content.get("format");
        if (format != null && !format.equals(FORMAT)) {
            throw invalid(
                    path,
                    "its format is " + format + ", and this Vonk reads format " + FORMAT + ". A later one may read it");
        }
        return new TomlFile(path, mark, content);
    }

    List<String> strings(String key) {
        Object value = content.get(key);
        if (value == null) {
            return List.of();
        }
        if (value instanceof TomlArray array && array.toList().stream().allMatch(String.class::isInstance)) {
            return array.toList().stream().map(String.class::cast).toList();
        }
        throw invalid(key + " must be a list of strings");
    }

    VonkException invalid(String reason) {
        return invalid(path, reason);
    }

    /// Readers see the old file or the new one. A link to it stays a link, and it keeps its permissions.
    void write() {
        try {
            boolean exists = Files.exists(path);
            Path target = exists ? path.toRealPath() : path;
            Path draft = target.resolveSibling("." + target.getFileName() + "." + UUID.randomUUID());
            try {
                Files.write(draft, new byte[0], CREATE_NEW);
                if (exists) {
                    Files.setPosixFilePermissions(draft, Files.getPosixFilePermissions(target));
                }
                Files.write(draft, (byteOrderMark + content.toToml()).getBytes(UTF_8), SYNC);
                Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
            } finally {
                Files.deleteIfExists(draft);
            }
        } catch (IOException e) {
            throw VonkException.execution("CANNOT_WRITE_WORKSPACE", "Vonk cannot write " + path + ": " + e + ".", e);
        }
    }

    private static VonkException invalid(Path path, String reason) {
        return new VonkException(
                VonkException.Kind.ILLEGAL_ARGUMENT,
                "INVALID_WORKSPACE",
                "Vonk cannot use " + path + ": " + reason + ".");
    }
}
