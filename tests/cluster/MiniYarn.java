import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import org.apache.hadoop.yarn.server.MiniYARNCluster;

/// Runs YARN on loopback until standard input ends. Once it is up, it writes `yarn-site.xml` in the current folder.
class MiniYarn {
    public static void main(String[] arguments) throws Exception {
        // Otherwise a cluster that has half started keeps the process alive.
        Thread.currentThread().setUncaughtExceptionHandler((thread, failure) -> {
            failure.printStackTrace();
            Runtime.getRuntime().halt(1);
        });
        YarnConfiguration settings = new YarnConfiguration();
        // Left to choose, the mini cluster listens on the machine's own address.
        settings.setBoolean(YarnConfiguration.YARN_MINICLUSTER_FIXED_PORTS, true);
        List<String> servers = List.of("", "scheduler.", "resource-tracker.", "admin.", "webapp.");
        Configuration forClients = new Configuration(false);
        for (int i = 0; i < servers.size(); i++) {
            String key = "yarn.resourcemanager." + servers.get(i) + "address";
            settings.set(key, "127.0.0.1:" + arguments[i]);
            forClients.set(key, "127.0.0.1:" + arguments[i]);
        }
        settings.set("yarn.resourcemanager.bind-host", "127.0.0.1");
        settings.set("yarn.nodemanager.bind-host", "127.0.0.1");
        settings.setBoolean("yarn.nodemanager.vmem-check-enabled", false);
        settings.setBoolean("yarn.nodemanager.pmem-check-enabled", false);
        settings.setBoolean("yarn.nodemanager.disk-health-checker.enable", false);
        settings.setInt("yarn.scheduler.minimum-allocation-mb", 128);
        settings.set("yarn.scheduler.capacity.root.queues", "default");
        settings.setInt("yarn.scheduler.capacity.root.default.capacity", 100);
        settings.setInt("yarn.scheduler.capacity.maximum-am-resource-percent", 1);
        try (MiniYARNCluster cluster = new MiniYARNCluster("vonk", 1, 1, 1)) {
            cluster.init(settings);
            cluster.start();
            try (OutputStream file = Files.newOutputStream(Path.of("draft"))) {
                forClients.writeXml(file);
            }
            Files.move(Path.of("draft"), Path.of("yarn-site.xml"));
            System.in.readAllBytes();
        }
    }
}
