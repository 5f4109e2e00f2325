package dev.vonk.cluster.carrier;

import dev.vonk.cluster.SparkJars;
import dev.vonk.cluster.wire.Build;
import dev.vonk.cluster.wire.Failure;
import dev.vonk.cluster.wire.Wire;
import dev.vonk.data.ShippedFile;
import dev.vonk.libraries.Library;
import java.util.ArrayList;
import java.util.List;

/// Both ends of an [Assignment]'s way.
public final class Assignments {
    /// @param libraries those that the driver has loaded, so that executors need no Maven repository
    private record Envelope(List<Loan> libraries, Assignment assignment) {}

    /// @param jars encoded, so that they are fetched only if they are used
    private record Loan(Library library, byte[] jars) {}

    private record Jars(List<ShippedFile> files) {}

    private Assignments() {}

    public static byte[] encode(Assignment assignment, Wire wire) {
        List<Loan> loans = new ArrayList<>();
        Library.loaded().forEach((library, jars) -> {
            if (!library.bridge().equals(SparkJars.BRIDGE)) {
                loans.add(new Loan(
                        library,
                        wire.encode(new Jars(jars.stream().map(ShippedFile::of).toList()))));
            }
        });
        return wire.encode(new Envelope(loans, assignment));
    }

    /// On an executor. Returns the task's report.
    ///
    /// @param build the driver's [Build#fingerprint]
    public static byte[] run(long build, byte[] common, byte[] own, TaskHost host) {
        Wire wire = Wire.onExecutor(host);
        try {
            Build.require(build, host.executor());
            Envelope envelope = wire.decode(common, Envelope.class);
            for (Loan loan : envelope.libraries) {
                loan.library.takeJarsFrom(() -> wire.decode(loan.jars, Jars.class).files.stream()
                        .map(ShippedFile::path)
                        .toList());
            }
            return envelope.assignment.run(own, host, wire);
        } catch (BlocksLost lost) {
            throw lost;
        } catch (Throwable failure) {
            byte[] encoded = Failure.of(failure, host.executor(), wire).encode();
            if (!host.isKilled()) {
                host.reportFailure(encoded);
            }
            throw new TaskFailed(encoded, failure.toString());
        }
    }
}
