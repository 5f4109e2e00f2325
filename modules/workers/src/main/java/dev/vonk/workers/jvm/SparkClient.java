package dev.vonk.workers.jvm;

import dev.vonk.data.Settings;
import dev.vonk.data.error.VonkException;
import dev.vonk.libraries.Library;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/// A release of Spark's JVM Connect client, and the Scala under it. A function travels as Java serialises it, with
/// lambdas and encoders of the client in it, which only that very release is sure to read.
public record SparkClient(String spark, String scala) {
    private static final String PINNED_SCALA = "2.13.18";
    /// Empty classes that stand for Spark Core's, and serve any release.
    private static final String SHIMS = "org.apache.spark:spark-connect-shims_2.13";

    private static final Pattern VERSIONS = Pattern.compile("\\bspark/(4[.]\\d+[.]\\d+)\\S* scala/(2[.]13[.]\\d+)");

    /// The runtime's release: for submitted jars, and for Java classes that other clients name.
    public static SparkClient pinned(Settings settings) {
        String artifact = settings.runtime().pins().connectClient();
        return new SparkClient(artifact.substring(artifact.lastIndexOf(':') + 1), PINNED_SCALA);
    }

    /// The release that a JVM client names in each request.
    public static SparkClient of(String clientType) {
        Matcher versions = VERSIONS.matcher(clientType);
        if (!versions.find()) {
            throw VonkException.unsupported(
                    "Java and Scala functions from a client other than Spark 4's for Scala 2.13");
        }
        return new SparkClient(versions.group(1), versions.group(2));
    }

    public Library library() {
        return new Library(
                "Spark's JVM client " + spark,
                List.of(
                        "org.scala-lang:scala-library:" + scala,
                        SHIMS + ":4.3.0",
                        "org.apache.spark:spark-connect-client-jvm_2.13:" + spark),
                List.of("org.scala-lang:scala-compiler", "org.jline:*", SHIMS),
                "dev.vonk.workers.jvm.bridge");
    }
}
