package dev.vonk.libraries.workspace;

import dev.vonk.data.VonkRuntime;
import dev.vonk.data.error.VonkException;
import dev.vonk.libraries.environment.Environment;
import dev.vonk.libraries.environment.Libraries;
import dev.vonk.libraries.environment.Requirement;
import dev.vonk.libraries.environment.Store;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;

/// Changes a workspace, and makes one if `folder` has none. All is resolved and installed before either file is
/// written, so a change that fails leaves the workspace as it was.
///
/// @param given settings for the installers, such as the Python to resolve for
/// @param report hears of the settings that the runtime does not support
public record WorkspaceEditor(Path folder, Map<String, String> given, Consumer<String> report) {
    public Workspace use(VonkRuntime runtime) {
        return change(true, old -> new Workspace(folder, runtime, old.settings(), old.libraries()));
    }

    public Workspace add(List<Requirement> added) {
        return change(false, old -> with(old, libraries -> libraries.plus(added)));
    }

    /// Each of `names` is a library as it was added, or its name alone.
    public Workspace remove(List<String> names) {
        return change(false, old -> {
            List<Requirement> gone =
                    names.stream().map(name -> named(old, name)).toList();
            return with(
                    old,
                    each -> new Libraries(
                            each.language(),
                            each.wanted().stream()
                                    .filter(one -> !gone.contains(one))
                                    .toList(),
                            each.locked()));
        });
    }

    /// Locks and installs what the file lists, as after it was edited by hand.
    public Workspace install() {
        return change(true, old -> old);
    }

    private Workspace with(Workspace old, UnaryOperator<Libraries> edit) {
        return new Workspace(
                folder,
                old.runtime(),
                old.settings(),
                old.libraries().stream().map(edit).toList());
    }

    /// Unless `allLanguages`, those that the edit leaves alone need not even be on this machine.
    private Workspace change(boolean allLanguages, UnaryOperator<Workspace> edit) {
        return Store.alone(List.of("workspace", folder), () -> {
            Workspace old = WorkspaceFile.read(folder, WorkspaceFile.existingOrNew(folder));
            Workspace wanted = edit.apply(old);
            Environment environment = Environment.of(Workspace.sessionSettings(Optional.of(wanted), given, report));
            Workspace resolved = with(
                    wanted,
                    each -> allLanguages || !each.equals(old.libraries(each.language()))
                            ? new Libraries(each.language(), each.wanted(), environment.resolve(each))
                            : each);
            save(old, resolved);
            return resolved;
        });
    }

    /// Installing takes a while, so the file is read again and keeps what its user has saved since. Should we stop
    /// between the two files, the lock does not fit, and its versions are still preferred.
    private void save(Workspace old, Workspace changed) {
        TomlFile file = WorkspaceFile.existingOrNew(folder);
        Workspace now = WorkspaceFile.read(folder, file);
        if (!now.runtime().equals(old.runtime()) || !now.libraries().equals(old.libraries())) {
            throw VonkException.execution(
                    "CANNOT_WRITE_WORKSPACE",
                    "The runtime or the libraries in " + file.path() + " changed meanwhile. Run the command again.",
                    null);
        }
        if (!changed.runtime().equals(old.runtime()) || !file.content().contains("runtime")) {
            file.content().set("runtime", changed.runtime().name());
        }
        if (!file.content().contains("format")) {
            file.content().insertBefore("runtime", "format", TomlFile.FORMAT);
        }
        changed.libraries().forEach(each -> WorkspaceFile.setLibraries(folder, file, each.language(), each.wanted()));
        WorkspaceFile.writeLock(folder, changed.libraries());
        if (file.content().isModified() || !Files.exists(file.path())) {
            file.write();
        }
    }

    private static Requirement named(Workspace workspace, String name) {
        // Without `r:`, a name is Python's if both have it.
        return workspace.libraries().stream()
                .flatMap(libraries -> libraries.wanted().stream())
                .filter(each -> isCalled(each, name))
                .findFirst()
                .orElseThrow(() -> new VonkException(
                        VonkException.Kind.ILLEGAL_ARGUMENT,
                        "LIBRARY_NOT_FOUND",
                        "The workspace has no library " + name + ". See 'vonk library list'."));
    }

    private static boolean isCalled(Requirement library, String name) {
        if (library.name().equals(name)) {
            return true;
        }
        // Coordinates with no version are no requirement.
        if (name.matches("[^:]{2,}:[^:]+")) {
            return false;
        }
        Requirement asked = Requirement.parse(name);
        return asked.language() == library.language() && asked.name().equals(library.name());
    }
}
