package dev.vonk.app.ui;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.Headers;
import java.security.MessageDigest;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/// Who may ask. The token keeps out the other users of this machine. It travels in a header and never in a cookie,
/// which a browser would also send to every other port of this host. The other checks keep out the web sites that
/// the user's own browser has open, and hold without a token too.
final class Access {
    /// Any port, for a tunnel. A site can point a name of its own at this machine, but none of these.
    private static final Pattern LOOPBACK = Pattern.compile("(?i)(localhost|127\\.0\\.0\\.1|\\[::1])(:[0-9]{1,5})?");
    private static final Set<String> OWN_SITE = Set.of("same-origin", "none");

    private final byte @Nullable [] expected;

    Access(@Nullable String token) {
        expected = token == null ? null : ("Bearer " + token).getBytes(UTF_8);
    }

    /// Enough for the pages themselves, which hold no data, and which a link anywhere may open.
    void requireLocalName(Headers request) {
        String host = request.getFirst("Host");
        if (host == null || !LOOPBACK.matcher(host).matches()) {
            throw new Refusal(403, "Vonk's web UI answers only to the names localhost, 127.0.0.1 and [::1].");
        }
    }

    void requireTrust(Headers request) {
        String origin = request.getFirst("Origin");
        String site = request.getFirst("Sec-Fetch-Site");
        if ((origin != null && !origin.equalsIgnoreCase("http://" + request.getFirst("Host")))
                || (site != null && !OWN_SITE.contains(site))) {
            throw new Refusal(403, "Another web site may not use Vonk's web UI.");
        }
        String presented = request.getFirst("Authorization");
        if (expected != null && (presented == null || !MessageDigest.isEqual(presented.getBytes(UTF_8), expected))) {
            throw new Refusal(
                    401, presented == null ? "This server needs its token." : "The token is not this server's.");
        }
    }

    /// No form can send this type, and another site's script would have to ask leave first, which it does not get.
    void requireJson(Headers request) {
        String type = request.getFirst("Content-Type");
        if (type == null || !type.startsWith("application/json")) {
            throw new Refusal(415, "A POST needs the header Content-Type: application/json.");
        }
    }
}
