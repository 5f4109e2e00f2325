package dev.vonk.app.ui;

import dev.vonk.app.history.LogFolder;
import dev.vonk.app.history.LoggedRun;
import dev.vonk.app.history.Recorder;
import dev.vonk.app.history.RunView;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// The runs that a server shows.
sealed interface Runs {
    /// The newest first.
    List<String> ids() throws IOException;

    /// As it is now.
    RunView open(String id);

    /// That of this process.
    record Live(Recorder recorder) implements Runs {
        static final String ID = "live";

        @Override
        public List<String> ids() {
            return List.of(ID);
        }

        @Override
        public Recorder open(String id) {
            if (!id.equals(ID)) {
                throw Refusal.notFound("There is no such run.");
            }
            recorder.refresh();
            return recorder;
        }
    }

    /// Those that have a log.
    final class Logged implements Runs {
        private final LogFolder folder;
        /// The run that was looked at last, whose jobs need not be read again for each page.
        private @Nullable RunView last;
        private String lastId = "";

        Logged(LogFolder folder) {
            this.folder = folder;
        }

        Path folder() {
            return folder.path();
        }

        @Override
        public List<String> ids() throws IOException {
            return folder.runs();
        }

        @Override
        public synchronized RunView open(String id) {
            RunView run = LoggedRun.open(folder.find(id)
                    .orElseThrow(() ->
                            Refusal.notFound("There is no such run. Its log may have made room for later ones.")));
            if (last == null
                    || !id.equals(lastId)
                    || last.life() != run.life()
                    || last.status().time() != run.status().time()) {
                last = run;
                lastId = id;
            }
            return last;
        }
    }
}
