package dev.vonk.functions.binary;

import dev.vonk.functions.declare.Scalar;
import dev.vonk.functions.declare.Scalar.Nulls;
import dev.vonk.functions.kernel.Site;
import dev.vonk.functions.row.Row;
import dev.vonk.functions.row.Text;
import dev.vonk.functions.row.TextWriter;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/// Checksums and cryptographic hashes.
final class Digests {
    private final byte[] digest = new byte[64];
    private final CRC32 checksum = new CRC32();
    private @Nullable MessageDigest algorithm;

    Digests(Site site) {}

    @Scalar(
            names = "crc32",
            types = "binary -> bigint",
            about = "The CRC-32 checksum.",
            example = "crc32('a') => 3904355907")
    static long crc32(Digests digests, Text bytes) {
        digests.checksum.reset();
        digests.checksum.update(bytes.data(), bytes.start(), bytes.length());
        return digests.checksum.getValue();
    }

    @Scalar(
            names = "md5",
            types = "binary -> string",
            about = "The MD5 hash, in hexadecimal.",
            example = "md5('a') => 0cc175b9c0f1b6a831c399e269772661")
    static void md5(TextWriter out, Digests digests, Text bytes) {
        digests.write(out, "MD5", bytes);
    }

    @Scalar(
            names = {"sha1", "sha"},
            types = "binary -> string",
            about = "The SHA-1 hash, in hexadecimal.",
            example = "sha1('a') => 86f7e437faa5a7fce15d1ddcb9eaeaea377667b8")
    static void sha1(TextWriter out, Digests digests, Text bytes) {
        digests.write(out, "SHA-1", bytes);
    }

    @Scalar(
            names = "sha2",
            types = "binary, int -> string",
            nulls = Nulls.STRICT_AND_MORE,
            about = "The SHA-2 hash of 224, 256 (or 0), 384 or 512 bits, in hexadecimal. Other sizes give NULL.",
            example = "left(sha2('a', 256), 8) => ca978112")
    static void sha2(Row row, TextWriter out, Digests digests, Text bytes, int bits) {
        switch (bits) {
            case 224 -> digests.write(out, "SHA-224", bytes);
            case 0, 256 -> digests.write(out, "SHA-256", bytes);
            case 384 -> digests.write(out, "SHA-384", bytes);
            case 512 -> digests.write(out, "SHA-512", bytes);
            default -> {
                var _ = row.returnNull();
            }
        }
    }

    private void write(TextWriter out, String name, Text bytes) {
        try {
            if (algorithm == null || !algorithm.getAlgorithm().equals(name)) {
                algorithm = MessageDigest.getInstance(name);
            }
            algorithm.update(bytes.data(), bytes.start(), bytes.length());
            Encodings.writeHex(out, 'a', digest, 0, algorithm.digest(digest, 0, digest.length));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("This JDK lacks " + name, e);
        }
    }
}
