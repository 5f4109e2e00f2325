package dev.vonk.exec.spill;

import dev.vonk.data.Setting;
import dev.vonk.data.Settings;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;

/// Where temporary files go.
///
/// @param names folders with commas between them, as `spark.local.dir` has them
public record SpillFolders(String names) {
    public static SpillFolders of(Settings settings) {
        return new SpillFolders(settings.get(Setting.LOCAL_FOLDERS));
    }

    /// Any one of the folders, so that files spread over their disks.
    Path pick() {
        List<String> folders = Arrays.stream(names.split(","))
                .map(String::strip)
                .filter(name -> !name.isEmpty())
                .toList();
        return Path.of(
                folders.isEmpty()
                        ? System.getProperty("java.io.tmpdir")
                        : folders.get(ThreadLocalRandom.current().nextInt(folders.size())));
    }
}
