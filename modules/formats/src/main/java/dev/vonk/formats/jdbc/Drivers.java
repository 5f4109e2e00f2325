package dev.vonk.formats.jdbc;

import dev.vonk.data.ShippedFile;
import dev.vonk.data.VonkRuntime;
import dev.vonk.data.error.VonkException;
import dev.vonk.libraries.Library;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.sql.Driver;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.concurrent.ConcurrentHashMap;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;

/// Finds a database's driver: among the libraries and in `spark.jars`, on the class path, or for PostgreSQL in a Maven
/// repository.
final class Drivers {
    private static final Library POSTGRESQL = new Library(
            "PostgreSQL's driver", List.of(VonkRuntime.DEFAULT.pins().postgresqlDriver()), List.of(), "");
    private static final Map<List<ShippedFile>, ClassLoader> JAR_LOADERS = new ConcurrentHashMap<>();

    /// These log the whole of a URL that they cannot parse. A logger that nobody holds forgets its level.
    private static final List<Logger> TELLTALES =
            List.of(Logger.getLogger("org.postgresql.Driver"), Logger.getLogger("org.postgresql.util.PGPropertyUtil"));

    static {
        TELLTALES.forEach(logger -> logger.setLevel(Level.OFF));
    }

    private Drivers() {}

    static Driver of(Database database) throws SQLException {
        Driver found = find(JAR_LOADERS.computeIfAbsent(database.jars(), Drivers::loader), database);
        boolean isPostgres = database.protocol().equals(PostgresDialect.PROTOCOL);
        if (found == null && isPostgres) {
            found = find(POSTGRESQL.loader(), database);
        }
        if (found != null) {
            return found;
        }
        throw new VonkException(
                VonkException.Kind.ILLEGAL_ARGUMENT,
                "FAILED_JDBC.CONNECTION",
                database.driver() != null
                        ? "The JDBC driver " + database.driver() + " is neither on the class path nor in spark.jars."
                        : isPostgres
                                ? "The URL is not valid. Its form is jdbc:postgresql://host:port/database?name=value."
                                : "No JDBC driver takes " + database.protocol()
                                        + ". Add the driver with 'vonk library add', or name its jar in spark.jars.");
    }

    private static @Nullable Driver find(ClassLoader loader, Database database) throws SQLException {
        if (database.driver() != null) {
            try {
                return loader.loadClass(database.driver())
                        .asSubclass(Driver.class)
                        .getConstructor()
                        .newInstance();
            } catch (ClassNotFoundException _) {
                return null;
            } catch (ReflectiveOperationException | ClassCastException e) {
                throw new SQLException(database.driver() + " is no JDBC driver.", e);
            }
        }
        for (Driver driver : ServiceLoader.load(Driver.class, loader)) {
            if (driver.acceptsURL(database.url())) {
                return driver;
            }
        }
        return null;
    }

    private static ClassLoader loader(List<ShippedFile> jars) {
        URL[] urls = new URL[jars.size()];
        for (int i = 0; i < urls.length; i++) {
            try {
                urls[i] = jars.get(i).path().toUri().toURL();
            } catch (MalformedURLException e) {
                throw new IllegalArgumentException(e);
            }
        }
        return new URLClassLoader(urls, Drivers.class.getClassLoader());
    }
}
