package dev.vonk.cluster.spark;

import dev.vonk.cluster.Master;
import dev.vonk.cluster.wire.ClassPath;
import jakarta.servlet.Filter;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletRequest;
import jakarta.servlet.ServletResponse;
import jakarta.servlet.http.HttpServletResponse;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.apache.spark.SparkConf;
import org.apache.spark.deploy.master.Master$;
import org.apache.spark.deploy.worker.Worker;
import org.apache.spark.deploy.worker.Worker$;
import org.apache.spark.rpc.RpcAddress;
import org.apache.spark.rpc.RpcEnv;
import org.jspecify.annotations.Nullable;
import scala.Option;

/// `local-cluster`: Spark's standalone master and workers in this process, which start real executor processes.
/// Spark's own version of this needs an installed Spark, listens on every address, and lets anyone run code through
/// it. Here all listens on loopback, and needs a secret.
final class LocalWorkers implements AutoCloseable {
    private static final String LOOPBACK = "127.0.0.1";
    private static final int SECRET_BYTES = 32;

    private final List<RpcEnv> servers = new ArrayList<>();

    /// The web pages of the master and the workers cannot be switched off, and would show logs to every user.
    public static final class NoPages implements Filter {
        @Override
        public void doFilter(ServletRequest request, ServletResponse response, FilterChain chain) {
            ((HttpServletResponse) response).setStatus(HttpServletResponse.SC_FORBIDDEN);
        }
    }

    /// Points `application` at the new master.
    ///
    /// @param sparkJars none if Spark is on the class path
    void start(Master.Workers workers, SparkConf application, List<Path> sparkJars, Path folder) throws IOException {
        byte[] secret = new byte[SECRET_BYTES];
        new SecureRandom().nextBytes(secret);
        application
                .set("spark.authenticate", "true")
                .set("spark.authenticate.secret", HexFormat.of().formatHex(secret))
                .set("spark.driver.host", LOOPBACK)
                .set("spark.driver.bindAddress", LOOPBACK)
                .set("spark.shuffle.service.enabled", "false")
                .setIfMissing("spark.executor.memory", workers.megabytes() + "m")
                .setIfMissing("spark.executorEnv.JAVA_HOME", System.getProperty("java.home"))
                .setIfMissing("spark.executorEnv.SPARK_SCALA_VERSION", "2.13")
                .setIfMissing("spark.executorEnv.SPARK_LOCAL_IP", LOOPBACK);
        SparkConf conf = new SparkConf(false) {
            private static final long serialVersionUID = 1;

            @Override
            public @Nullable String getenv(String name) {
                return name.equals("SPARK_LOCAL_IP") ? LOOPBACK : super.getenv(name);
            }
        };
        conf.set("spark.authenticate", "true")
                .set("spark.authenticate.secret", application.get("spark.authenticate.secret"))
                .set("spark.master.rest.enabled", "false")
                .set("spark.ui.filters", NoPages.class.getName())
                .set("spark.local.dir", application.get("spark.local.dir", folder.toString()));
        RpcEnv master =
                Master$.MODULE$.startRpcEnvAndEndpoint(LOOPBACK, 0, 0, conf)._1();
        servers.add(master);
        File home = sparkJars.isEmpty() ? installed() : home(sparkJars, folder);
        for (int number = 1; number <= workers.count(); number++) {
            startWorker(number, workers, master.address(), conf, home, folder.resolve("work-" + number));
        }
        application.setMaster(master.address().toSparkURL());
    }

    /// That of the Spark on the class path.
    private static File installed() {
        return ClassPath.sourceOf(SparkConf.class).resolve("../..").normalize().toFile();
    }

    private static File home(List<Path> sparkJars, Path folder) throws IOException {
        Path jars = Files.createDirectories(folder.resolve("spark/jars"));
        for (Path jar : sparkJars) {
            Files.createSymbolicLink(jars.resolve(jar.getFileName()), jar);
        }
        return folder.resolve("spark").toFile();
    }

    private void startWorker(
            int number, Master.Workers workers, RpcAddress master, SparkConf conf, File home, Path work) {
        var security = new org.apache.spark.SecurityManager(
                conf, Option.empty(), org.apache.spark.SecurityManager.$lessinit$greater$default$3());
        RpcEnv server = RpcEnv.create(Worker$.MODULE$.SYSTEM_NAME() + number, LOOPBACK, 0, conf, security, false);
        servers.addFirst(server);
        String name = Worker$.MODULE$.ENDPOINT_NAME();
        server.setupEndpoint(
                name,
                new Worker(
                        server,
                        0,
                        workers.cores(),
                        workers.megabytes(),
                        new RpcAddress[] {master},
                        name,
                        work.toString(),
                        conf,
                        security,
                        Option.empty(),
                        null) {
                    // Otherwise it comes from the environment, which a running process cannot change.
                    @Override
                    public File org$apache$spark$deploy$worker$Worker$$sparkHome() {
                        return home;
                    }

                    // A worker that stops while it deletes the application's files prints a stack trace.
                    @Override
                    public void onStop() {
                        CompletableFuture.runAsync(
                                        () -> {}, org$apache$spark$deploy$worker$Worker$$cleanupThreadExecutor())
                                .join();
                        super.onStop();
                    }
                });
    }

    /// A worker that stops kills its executors.
    @Override
    public void close() {
        for (RpcEnv server : servers) {
            server.shutdown();
            server.awaitTermination();
        }
    }
}
