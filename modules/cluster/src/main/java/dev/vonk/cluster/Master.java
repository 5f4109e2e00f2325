package dev.vonk.cluster;

import dev.vonk.data.Settings;
import dev.vonk.data.error.VonkException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/// A cluster, as `spark.master` names it.
public record Master(Kind kind, String text) {
    private static final Pattern WORKERS =
            Pattern.compile("local-cluster\\[ *([1-9][0-9]{0,2}) *, *([1-9][0-9]{0,3}) *, *([1-9][0-9]{0,6}) *]");

    public enum Kind {
        ON_THIS_MACHINE,
        STANDALONE,
        YARN,
        KUBERNETES
    }

    /// Those of `local-cluster[count, cores, megabytes]`.
    public record Workers(int count, int cores, int megabytes) {}

    static Master of(Settings settings) {
        String text = settings.lookUp("spark.master").orElseThrow().strip();
        if (WORKERS.matcher(text).matches()) {
            return new Master(Kind.ON_THIS_MACHINE, text);
        } else if (text.matches("spark://[^,/]+:[0-9]{1,5}(,[^,/]+:[0-9]{1,5})*")) {
            return new Master(Kind.STANDALONE, text);
        } else if (text.equals("yarn")) {
            return new Master(Kind.YARN, text);
        } else if (text.matches("k8s://.+")) {
            return new Master(Kind.KUBERNETES, text);
        }
        throw new VonkException(
                VonkException.Kind.ILLEGAL_ARGUMENT,
                "INVALID_CONF_VALUE.TYPE_MISMATCH",
                "'" + text + "' is not a master. Give local[*], local-cluster[workers,cores,megabytes],"
                        + " spark://host:port, yarn or k8s://host:port.");
    }

    public Workers workers() {
        Matcher parts = WORKERS.matcher(text);
        if (!parts.matches()) {
            throw new IllegalStateException(text + " has workers of its own");
        }
        return new Workers(
                Integer.parseInt(parts.group(1)), Integer.parseInt(parts.group(2)), Integer.parseInt(parts.group(3)));
    }
}
