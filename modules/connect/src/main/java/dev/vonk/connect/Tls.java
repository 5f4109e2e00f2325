package dev.vonk.connect;

import java.nio.file.Path;

/// PEM files: the server's certificate followed by any intermediate ones, and its unencrypted PKCS #8 key.
public record Tls(Path certificateChain, Path privateKey) {}
