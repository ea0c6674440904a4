package dev.mcpwarehouse.config;

import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Driver;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.stream.Stream;

/** Finds the JDBC driver for a URL, among the jars that the settings name and then among the bundled ones. */
final class Drivers {
    private final List<URL> jars = new ArrayList<>();

    void add(Path jar) {
        if (!Files.isRegularFile(jar)) {
            throw new IllegalArgumentException("There is no file " + jar + ". Name each jar of the driver.");
        }
        try {
            jars.add(jar.toUri().toURL());
        } catch (java.net.MalformedURLException e) {
            throw new IllegalArgumentException(jar + " cannot be loaded.");
        }
    }

    /** Only a driver that is named for the URL's scheme is started, since each takes its time. */
    Optional<Driver> find(String url) {
        ClassLoader bundled = Drivers.class.getClassLoader();
        String scheme = url.split(":", 3)[1];
        try {
            Stream<ServiceLoader.Provider<Driver>> given = jars.isEmpty()
                    ? Stream.empty()
                    : ServiceLoader.load(Driver.class, new URLClassLoader(jars.toArray(URL[]::new), bundled)).stream()
                            .filter(provider -> provider.type().getClassLoader() != bundled);
            return Stream.concat(
                            given,
                            ServiceLoader.load(Driver.class, bundled).stream()
                                    .filter(provider ->
                                            provider.type().getName().contains(scheme)))
                    .map(ServiceLoader.Provider::get)
                    .filter(driver -> accepts(driver, url))
                    .findFirst();
        } catch (java.util.ServiceConfigurationError | LinkageError e) {
            throw new IllegalArgumentException(
                    "A jar in drivers cannot be loaded, perhaps for lack of another: " + e.getMessage());
        }
    }

    private static boolean accepts(Driver driver, String url) {
        try {
            return driver.acceptsURL(url);
        } catch (SQLException e) {
            return false;
        }
    }
}
