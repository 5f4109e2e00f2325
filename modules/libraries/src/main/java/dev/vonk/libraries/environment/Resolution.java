package dev.vonk.libraries.environment;

import java.util.List;

/// The exact versions that one language's libraries came to. It names no index and no folder, so it can be shared.
///
/// @param inputs all that the outcome depends on. With other inputs, the packages are only preferences.
/// @param packages each as a [Requirement] of one version, in the order to install them in
public record Resolution(List<String> inputs, List<String> packages) {
    public static final Resolution NONE = new Resolution(List.of(), List.of());
}
