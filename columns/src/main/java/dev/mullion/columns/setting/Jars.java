package dev.mullion.columns.setting;

import dev.mullion.columns.error.Condition;
import java.io.UncheckedIOException;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Loads classes from the jars that the setting {@link #KEY} lists, with commas between them. */
public final class Jars {
    public static final String KEY = "spark.jars";

    /** Loaders are never closed, since drivers and functions outlive the statement that loaded them. */
    private static final Map<String, ClassLoader> LOADERS = new ConcurrentHashMap<>();

    private Jars() {}

    /** A loader that also sees Mullion's class path. */
    public static ClassLoader loader(Settings settings) {
        String paths = settings.values().getOrDefault(KEY, "");
        ClassLoader own = Jars.class.getClassLoader();
        return paths.isBlank() ? own : LOADERS.computeIfAbsent(paths, same -> new URLClassLoader(urls(paths), own));
    }

    /** Lets go of the loaders of jars in a folder that is being removed. Each closes its files once its classes are unused. */
    public static void forget(Path folder) {
        LOADERS.keySet().removeIf(paths -> paths.contains(folder.toString()));
    }

    private static URL[] urls(String paths) {
        return Arrays.stream(paths.split(","))
                .map(String::strip)
                .filter(path -> !path.isEmpty())
                .map(Jars::url)
                .toArray(URL[]::new);
    }

    /** The path of a file that is written as Spark's settings allow, with or without a scheme. */
    public static Path localPath(String written) {
        return Path.of(written.replaceFirst("^(file|local):(//)?", ""));
    }

    private static URL url(String written) {
        Path jar = localPath(written);
        if (!Files.exists(jar)) {
            throw Condition.INVALID_CONF_VALUE.error("%s names %s, which is not a local file.", KEY, written);
        }
        try {
            return jar.toUri().toURL();
        } catch (MalformedURLException impossible) {
            throw new UncheckedIOException(impossible);
        }
    }
}
