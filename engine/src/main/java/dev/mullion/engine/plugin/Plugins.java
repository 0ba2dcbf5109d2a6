package dev.mullion.engine.plugin;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.concurrent.ConcurrentHashMap;

/** Finds a plugin's services on the class path, or else in its own folder of jars. */
public final class Plugins {
    /** The system property that names the folder which has a folder for each plugin. */
    public static final String FOLDER = "mullion.plugins";

    /** Loaders are never closed, since what they have loaded outlives the statement that needed it. */
    private static final Map<Path, ClassLoader> LOADERS = new ConcurrentHashMap<>();

    private Plugins() {}

    /**
     * New instances of the service's providers, or none if the plugin is not installed. A caller whose libraries use the
     * thread's context class loader sets it to the provider's own.
     */
    public static <T> List<T> load(Class<T> service, String plugin) {
        ClassLoader own = service.getClassLoader();
        List<T> found = providers(service, own);
        String plugins = System.getProperty(FOLDER);
        if (!found.isEmpty() || plugins == null) {
            return found;
        }
        Path folder = Path.of(plugins, plugin);
        return Files.isDirectory(folder)
                ? providers(service, LOADERS.computeIfAbsent(folder, same -> new PluginLoader(folder, own)))
                : List.of();
    }

    /** The loaders of the plugins that have been asked for so far. */
    public static List<ClassLoader> loaders() {
        return List.copyOf(LOADERS.values());
    }

    private static <T> List<T> providers(Class<T> service, ClassLoader loader) {
        return ServiceLoader.load(service, loader).stream()
                .map(ServiceLoader.Provider::get)
                .toList();
    }
}
