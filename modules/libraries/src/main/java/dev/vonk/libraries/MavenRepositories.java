package dev.vonk.libraries;

import dev.vonk.data.error.VonkException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.maven.settings.Server;
import org.apache.maven.settings.Settings;
import org.apache.maven.settings.building.DefaultSettingsBuilderFactory;
import org.apache.maven.settings.building.DefaultSettingsBuildingRequest;
import org.apache.maven.settings.building.SettingsBuildingException;
import org.eclipse.aether.RepositorySystem;
import org.eclipse.aether.RepositorySystemSession.CloseableSession;
import org.eclipse.aether.artifact.Artifact;
import org.eclipse.aether.artifact.DefaultArtifact;
import org.eclipse.aether.collection.CollectRequest;
import org.eclipse.aether.collection.UnsolvableVersionConflictException;
import org.eclipse.aether.graph.Dependency;
import org.eclipse.aether.graph.Exclusion;
import org.eclipse.aether.repository.Authentication;
import org.eclipse.aether.repository.Proxy;
import org.eclipse.aether.repository.RemoteRepository;
import org.eclipse.aether.repository.RepositoryPolicy;
import org.eclipse.aether.resolution.DependencyRequest;
import org.eclipse.aether.resolution.DependencyResolutionException;
import org.eclipse.aether.supplier.RepositorySystemSupplier;
import org.eclipse.aether.supplier.SessionBuilderSupplier;
import org.eclipse.aether.util.filter.DependencyFilterUtils;
import org.eclipse.aether.util.repository.AuthenticationBuilder;
import org.eclipse.aether.util.repository.DefaultAuthenticationSelector;
import org.eclipse.aether.util.repository.DefaultMirrorSelector;
import org.eclipse.aether.util.repository.DefaultProxySelector;
import org.eclipse.aether.util.repository.SimpleArtifactDescriptorPolicy;
import org.jspecify.annotations.Nullable;

/// Finds jars where Maven would: in the local repository, or else through the mirrors, proxies, servers and
/// repositories of the user's `settings.xml`.
final class MavenRepositories {
    private static final String CENTRAL = "https://repo.maven.apache.org/maven2";

    private final Path settingsFile;
    private final Settings settings;
    private final Path local;

    MavenRepositories(Path settingsFile) {
        this.settingsFile = settingsFile;
        var request = new DefaultSettingsBuildingRequest()
                .setUserSettingsFile(settingsFile.toFile())
                .setSystemProperties(System.getProperties());
        String mavenHome = System.getenv("MAVEN_HOME");
        if (mavenHome != null) {
            request.setGlobalSettingsFile(
                    Path.of(mavenHome, "conf", "settings.xml").toFile());
        }
        try {
            settings = new DefaultSettingsBuilderFactory()
                    .newInstance()
                    .build(request)
                    .getEffectiveSettings();
        } catch (SettingsBuildingException e) {
            // The parser's message quotes the text around the fault, which may be a password.
            throw unavailable(
                    "Maven's settings in " + settingsFile + " cannot be read. Run mvn to see what is wrong with them.");
        }
        local = settings.getLocalRepository() == null
                ? settingsFile.resolveSibling("repository")
                : Path.of(settings.getLocalRepository());
    }

    static MavenRepositories ofUser() {
        return new MavenRepositories(Path.of(System.getProperty("user.home"), ".m2", "settings.xml"));
    }

    List<Path> resolve(Library library) {
        return artifacts(library).stream().map(Artifact::getPath).toList();
    }

    /// The library's artifacts and all that they need, each at the version that Maven picks.
    List<String> coordinates(Library library) {
        return artifacts(library).stream()
                .map(found -> found.getGroupId() + ":" + found.getArtifactId() + ":"
                        + (found.getClassifier().isEmpty()
                                        && found.getExtension().equals("jar")
                                ? ""
                                : found.getExtension() + ":" + found.getClassifier() + ":")
                        + found.getBaseVersion())
                .toList();
    }

    private List<Artifact> artifacts(Library library) {
        List<Exclusion> exclusions = library.exclusions().stream()
                .map(name -> name.split(":", 2))
                .map(parts -> new Exclusion(parts[0], parts[1], "*", "*"))
                .toList();
        List<Dependency> wanted = library.artifacts().stream()
                .map(name -> new Dependency(new DefaultArtifact(name), "runtime", false, exclusions))
                .toList();
        try (RepositorySystem system = new RepositorySystemSupplier().get();
                CloseableSession session = session(system)) {
            var graph = new CollectRequest(wanted, List.of(), system.newResolutionRepositories(session, remotes()));
            return system
                    .resolveDependencies(
                            session, new DependencyRequest(graph, DependencyFilterUtils.classpathFilter("runtime")))
                    .getArtifactResults()
                    .stream()
                    .map(result -> result.getArtifact())
                    .toList();
        } catch (DependencyResolutionException e) {
            Throwable cause = Objects.requireNonNullElse(e.getCause(), e);
            if (cause.getCause() instanceof UnsolvableVersionConflictException conflict) {
                throw new VonkException(
                        VonkException.Kind.RUNTIME,
                        "LIBRARY_CONFLICT",
                        "No version suits all of " + library.name() + ". " + conflict.getMessage());
            }
            throw unavailable("Vonk fetches " + library.name() + " when it is first used, and could not. "
                    + (settings.isOffline() ? "Maven is set to work offline" : "Check the network, and the mirrors")
                    + " in " + settingsFile + ". Without a network, put " + String.join(", ", library.artifacts())
                    + " and their dependencies in " + local + ". "
                    + Objects.requireNonNullElse(cause.getCause(), cause).getMessage());
        }
    }

    private CloseableSession session(RepositorySystem system) {
        DefaultMirrorSelector mirrors = new DefaultMirrorSelector();
        settings.getMirrors()
                .forEach(mirror -> mirrors.add(
                        mirror.getId(),
                        mirror.getUrl(),
                        mirror.getLayout(),
                        false,
                        mirror.isBlocked(),
                        mirror.getMirrorOf(),
                        mirror.getMirrorOfLayouts()));
        DefaultProxySelector proxies = new DefaultProxySelector();
        settings.getProxies().stream()
                .filter(proxy -> proxy.isActive())
                .forEach(proxy -> proxies.add(
                        new Proxy(
                                proxy.getProtocol(),
                                proxy.getHost(),
                                proxy.getPort(),
                                login(proxy.getUsername(), proxy.getPassword())),
                        proxy.getNonProxyHosts()));
        DefaultAuthenticationSelector logins = new DefaultAuthenticationSelector();
        for (Server server : settings.getServers()) {
            logins.add(server.getId(), login(server.getUsername(), server.getPassword()));
        }
        return new SessionBuilderSupplier(system)
                .get()
                .withLocalRepositoryBaseDirectories(local)
                .setOffline(settings.isOffline())
                .setChecksumPolicy(RepositoryPolicy.CHECKSUM_POLICY_FAIL)
                // Otherwise a library whose POM cannot be had would load without its dependencies.
                .setArtifactDescriptorPolicy(new SimpleArtifactDescriptorPolicy(false, false))
                .setIgnoreArtifactDescriptorRepositories(true)
                .setMirrorSelector(mirrors)
                .setProxySelector(proxies)
                .setAuthenticationSelector(logins)
                .build();
    }

    private List<RemoteRepository> remotes() {
        Map<String, String> urls = new LinkedHashMap<>();
        settings.getProfiles().stream()
                .filter(profile -> settings.getActiveProfiles().contains(profile.getId())
                        || (profile.getActivation() != null
                                && profile.getActivation().isActiveByDefault()))
                .flatMap(profile -> profile.getRepositories().stream())
                .forEach(repository -> urls.put(repository.getId(), repository.getUrl()));
        urls.putIfAbsent("central", CENTRAL);
        return urls.entrySet().stream()
                .map(url -> new RemoteRepository.Builder(url.getKey(), "default", url.getValue()).build())
                .toList();
    }

    private static @Nullable Authentication login(@Nullable String user, @Nullable String password) {
        return new AuthenticationBuilder()
                .addUsername(user)
                .addPassword(password)
                .build();
    }

    private static VonkException unavailable(String reason) {
        return new VonkException(VonkException.Kind.RUNTIME, "LIBRARY_NOT_AVAILABLE", reason);
    }
}
