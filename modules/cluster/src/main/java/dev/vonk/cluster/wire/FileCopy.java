package dev.vonk.cluster.wire;

import dev.vonk.cluster.carrier.Node;
import dev.vonk.data.ShippedFile;
import dev.vonk.data.error.VonkException;
import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/// A [ShippedFile] on its way: an archive that the driver serves.
record FileCopy(String address, String name) implements Serializable {
    private static final Map<String, ShippedFile> FETCHED = new ConcurrentHashMap<>();

    ShippedFile fetch(Node node) {
        return FETCHED.computeIfAbsent(address, _ -> {
            try (InputStream archive = node.download(address)) {
                Path folder =
                        Files.createTempDirectory(node.folder(), "shipped").normalize();
                Archives.unpack(archive, folder);
                Path copy = folder.resolve(name);
                return ShippedFile.of(Files.exists(copy) ? copy : Files.createDirectory(copy));
            } catch (IOException e) {
                throw failure("An executor could not fetch " + name + " from the driver", e);
            }
        });
    }

    static VonkException failure(String what, Exception cause) {
        return VonkException.execution("CANNOT_SHIP_FILE", what + ": " + cause + ".", cause);
    }
}
