package dev.mullion.session;

import static java.util.Objects.requireNonNullElse;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.setting.Settings;
import dev.mullion.function.definition.FunctionDefinition;
import dev.mullion.planner.catalog.CatalogFunction;
import dev.mullion.planner.catalog.FunctionLoader;
import dev.mullion.planner.catalog.TableFiles;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.ServiceLoader;
import java.util.concurrent.CopyOnWriteArrayList;

/** Turns the class that CREATE FUNCTION names into a function. Its jars stay open until the session ends. */
final class FunctionClasses implements AutoCloseable {
    private static final Condition NOT_LOADED = new Condition("CANNOT_LOAD_FUNCTION_CLASS", "46103");

    private final FunctionLoader own;
    private final List<URLClassLoader> loaders = new CopyOnWriteArrayList<>();

    FunctionClasses(FunctionLoader own) {
        this.own = own;
    }

    FunctionDefinition load(CatalogFunction function) {
        String name = function.name().name();
        Class<?> type = classOf(function);
        return own.load(name, type)
                .or(() -> ServiceLoader.load(FunctionLoader.class, FunctionClasses.class.getClassLoader()).stream()
                        .flatMap(loader -> loader.get().load(name, type).stream())
                        .findFirst())
                .orElseThrow(
                        () -> new Condition("NO_HANDLER_FOR_UDAF", "58000")
                                .error("The class %s is not a function.", function.className())
                                .hint(
                                        "Implement UDF0 to UDF6 or Aggregator of dev.mullion.udf. Hive's functions need the Hive connector."));
    }

    /** None of the class's code runs until it is known to be a function. */
    private Class<?> classOf(CatalogFunction function) {
        try {
            List<URL> jars = new ArrayList<>();
            for (String jar : function.jars()) {
                if (!TableFiles.isLocal(TableFiles.get().pathOf(jar))) {
                    throw Condition.UNSUPPORTED_FEATURE.error("A function's jar must be a local file, not %s.", jar);
                }
                for (Path file : TableFiles.get().filesAt(jar, Settings.DEFAULTS)) {
                    jars.add(file.toUri().toURL());
                }
            }
            URLClassLoader loader = new URLClassLoader(
                    jars.toArray(URL[]::new),
                    requireNonNullElse(
                            Thread.currentThread().getContextClassLoader(), FunctionClasses.class.getClassLoader()));
            loaders.add(loader);
            return Class.forName(function.className(), false, loader);
        } catch (ClassNotFoundException | LinkageError | MalformedURLException e) {
            throw NOT_LOADED
                    .error(
                            "The class %s of the function %s cannot be loaded: %s.",
                            function.className(), function.name().name(), e)
                    .hint("Put it on the class path, or name its jar with USING JAR.")
                    .causedBy(e);
        }
    }

    @Override
    public void close() {
        for (URLClassLoader loader : loaders) {
            try {
                loader.close();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }
}
