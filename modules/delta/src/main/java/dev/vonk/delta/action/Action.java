package dev.vonk.delta.action;

import org.jspecify.annotations.Nullable;
/// One line of a commit, or one row of a checkpoint.

public sealed interface Action
        permits AddFile,
                RemoveFile,
                ChangeFile,
                Metadata,
                Protocol,
                CommitInfo,
                Action.AppVersion,
                Action.Domain,
                Action.Sidecar {
    /// How far an application has got, which makes its writes idempotent.
    record AppVersion(String appId, long version, @Nullable Long lastUpdated) implements Action {}

    /// The settings of a feature or an application, such as the columns of `delta.clustering`.
    record Domain(String name, String configuration, boolean removed) implements Action {}

    /// A file that holds some of a V2 checkpoint's file actions.
    record Sidecar(String path) implements Action {}
}
