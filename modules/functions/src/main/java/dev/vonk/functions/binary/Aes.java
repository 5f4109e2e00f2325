package dev.vonk.functions.binary;

import dev.vonk.data.Bytes;
import dev.vonk.data.error.VonkException;
import dev.vonk.data.error.VonkException.Kind;
import dev.vonk.functions.declare.Binding;
import dev.vonk.functions.declare.Constants;
import dev.vonk.functions.declare.Scalar;
import dev.vonk.functions.declare.Scalar.Fails;
import dev.vonk.functions.kernel.Site;
import dev.vonk.functions.row.Row;
import dev.vonk.functions.row.Text;
import dev.vonk.functions.row.TextWriter;
import dev.vonk.plan.expression.Call;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Expression.Literal;
import java.security.GeneralSecurityException;
import java.security.SecureRandom;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import javax.crypto.Cipher;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.IvParameterSpec;
import javax.crypto.spec.SecretKeySpec;

/// AES as Spark lays it out: the initialisation vector, then the encrypted bytes. No message shows a key or a value.
final class Aes {
    private static final int TAG_BITS = 128;

    private final SecureRandom random = new SecureRandom();
    private final Map<BlockMode, Cipher> ciphers = new HashMap<>();

    Aes(Site site) {}

    private enum BlockMode {
        ECB(0),
        CBC(16),
        GCM(12);

        final int vectorLength;

        BlockMode(int vectorLength) {
            this.vectorLength = vectorLength;
        }

        static BlockMode of(Text mode, Text padding) {
            return switch ((mode + "/" + padding).toUpperCase(Locale.ROOT)) {
                case "ECB/PKCS", "ECB/DEFAULT" -> ECB;
                case "CBC/PKCS", "CBC/DEFAULT" -> CBC;
                case "GCM/NONE", "GCM/DEFAULT" -> GCM;
                default ->
                    throw error(
                            "UNSUPPORTED_FEATURE.AES_MODE",
                            "AES takes ECB or CBC with the padding PKCS, or GCM with NONE, and not " + mode + " with "
                                    + padding + ".");
            };
        }
    }

    @Scalar(
            names = "aes_encrypt",
            types = "binary, binary, string = 'GCM', string = 'DEFAULT', binary = '', binary = ''",
            about =
                    "The value encrypted with a key of 16, 24 or 32 bytes. Then may follow a mode, a padding, an initialisation vector and authenticated data.",
            example = "length(aes_encrypt('Vonk', '0123456789abcdef')) => 32")
    static Expression bindEncrypt(Binding call) {
        Call bound = call.declared();
        // A vector that is drawn must be new for each row, or equal values would show as equal.
        boolean draws = !(call.argument(2) instanceof Literal(var _, Bytes mode)
                        && mode.toString().equalsIgnoreCase("ECB"))
                && !(Constants.tryFold(call.argument(4)) instanceof Literal(var _, Bytes vector)
                        && vector.array().length > 0);
        return new Call(
                bound.function(),
                bound.arguments(),
                bound.type(),
                bound.nullable(),
                new Call.Traits(true, draws, true),
                bound.mode());
    }

    @Scalar(
            names = "aes_encrypt",
            types = "binary, binary, string, string, binary, binary -> binary",
            fails = Fails.IN_ANY_MODE)
    static void encrypt(
            TextWriter out,
            Aes aes,
            Text value,
            Text key,
            Text modeName,
            Text padding,
            Text given,
            Text authenticated) {
        BlockMode mode = BlockMode.of(modeName, padding);
        byte[] vector = given.toArray();
        if (vector.length == 0) {
            vector = new byte[mode.vectorLength];
            aes.random.nextBytes(vector);
        } else if (mode == BlockMode.ECB) {
            throw error("UNSUPPORTED_FEATURE.AES_MODE_IV", "ECB takes no initialisation vector.");
        } else if (vector.length != mode.vectorLength) {
            throw error(
                    "INVALID_PARAMETER_VALUE.AES_IV_LENGTH",
                    mode + " takes an initialisation vector of " + mode.vectorLength + " bytes, not " + vector.length
                            + ".");
        } else if (mode == BlockMode.GCM) {
            // The JDK lets no cipher encrypt twice with one key and vector.
            aes.ciphers.remove(mode);
        }
        out.append(vector).append(aes.run(Cipher.ENCRYPT_MODE, mode, key, vector, authenticated, value));
    }

    @Scalar(
            names = {"aes_decrypt", "try_aes_decrypt"},
            types = "binary, binary, string = 'GCM', string = 'DEFAULT', binary = '' -> binary",
            fails = Fails.IN_ANY_MODE,
            about =
                    "What `aes_encrypt` encrypted, given its key, mode, padding and authenticated data. The `try_` form gives NULL if that fails.",
            example = "string(aes_decrypt(aes_encrypt('Vonk', '0123456789abcdef'), '0123456789abcdef')) => Vonk")
    static void decrypt(
            Row row, TextWriter out, Aes aes, Text value, Text key, Text modeName, Text padding, Text authenticated) {
        try {
            BlockMode mode = BlockMode.of(modeName, padding);
            int split = Math.min(mode.vectorLength, value.length());
            byte[] vector = Arrays.copyOfRange(value.data(), value.start(), value.start() + split);
            out.append(aes.run(
                    Cipher.DECRYPT_MODE, mode, key, vector, authenticated, value.narrow(split, value.length())));
        } catch (VonkException e) {
            var _ = row.fail(() -> e);
        }
    }

    private byte[] run(int direction, BlockMode mode, Text key, byte[] vector, Text authenticated, Text value) {
        if (key.length() != 16 && key.length() != 24 && key.length() != 32) {
            throw error(
                    "INVALID_PARAMETER_VALUE.AES_KEY_LENGTH",
                    "An AES key has 16, 24 or 32 bytes, not " + key.length() + ".");
        } else if (mode != BlockMode.GCM && authenticated.length() > 0) {
            throw error("UNSUPPORTED_FEATURE.AES_MODE_AAD", mode + " takes no authenticated data.");
        }
        try {
            Cipher cipher = ciphers.get(mode);
            if (cipher == null) {
                cipher = Cipher.getInstance("AES/" + mode + (mode == BlockMode.GCM ? "/NoPadding" : "/PKCS5Padding"));
                ciphers.put(mode, cipher);
            }
            SecretKeySpec secret = new SecretKeySpec(key.data(), key.start(), key.length(), "AES");
            switch (mode) {
                case ECB -> cipher.init(direction, secret);
                case CBC -> cipher.init(direction, secret, new IvParameterSpec(vector));
                case GCM -> {
                    cipher.init(direction, secret, new GCMParameterSpec(TAG_BITS, vector));
                    cipher.updateAAD(authenticated.data(), authenticated.start(), authenticated.length());
                }
            }
            return cipher.doFinal(value.data(), value.start(), value.length());
        } catch (GeneralSecurityException | java.security.ProviderException e) {
            throw error(
                    "INVALID_PARAMETER_VALUE.AES_CRYPTO_ERROR",
                    "The value does not suit the key, the mode or the authenticated data: " + e.getMessage());
        }
    }

    private static VonkException error(String condition, String reason) {
        return new VonkException(Kind.RUNTIME, condition, reason);
    }
}
