package dev.mullion.cli.submit;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.error.MullionException;
import dev.mullion.columns.setting.Jars;
import dev.mullion.columns.setting.Settings;
import dev.mullion.columns.setting.Submission;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.jar.Attributes;
import java.util.jar.JarFile;

/** A program in a jar, which {@link Jars#KEY} also lists so that it reaches a cluster. */
public record JarJob(Path jar, Optional<String> mainClass, List<String> arguments) {
    /**
     * Returns when the program's threads have ended, as {@code java} does.
     *
     * @throws InvocationTargetException with what the program has thrown
     */
    public void run(Settings settings) throws InvocationTargetException, InterruptedException {
        Set<Thread> earlier = new HashSet<>(Thread.getAllStackTraces().keySet());
        try (Submission ignored = Submission.open(settings)) {
            main(Jars.loader(settings)).invoke(null, (Object) arguments.toArray(String[]::new));
            for (Optional<Thread> left = running(earlier); left.isPresent(); left = running(earlier)) {
                left.get().join();
            }
        } catch (IllegalAccessException impossible) {
            throw new IllegalStateException(impossible);
        } catch (InvocationTargetException thrown) {
            refuseSparkProgram(thrown.getTargetException());
            throw thrown;
        } catch (LinkageError unloadable) {
            refuseSparkProgram(unloadable);
            throw new InvocationTargetException(unloadable);
        }
    }

    private static Optional<Thread> running(Set<Thread> earlier) {
        return Thread.getAllStackTraces().keySet().stream()
                .filter(thread -> !thread.isDaemon() && !earlier.contains(thread))
                .findAny();
    }

    private Method main(ClassLoader loader) {
        String name = mainClass.orElseGet(this::manifestClass);
        try {
            Method main = Class.forName(name, false, loader).getMethod("main", String[].class);
            if (!Modifier.isStatic(main.getModifiers())) {
                throw new NoSuchMethodException();
            }
            main.setAccessible(true);
            return main;
        } catch (ClassNotFoundException absent) {
            throw wrong("There is no class " + name + " in " + jar + ".");
        } catch (NoSuchMethodException absent) {
            throw wrong(name + " has no method public static void main(String[]).");
        }
    }

    private String manifestClass() {
        try (JarFile file = new JarFile(jar.toFile())) {
            return Optional.ofNullable(file.getManifest())
                    .map(manifest -> manifest.getMainAttributes().getValue(Attributes.Name.MAIN_CLASS))
                    .orElseThrow(() -> wrong(jar + " names no main class. Give one with --class."));
        } catch (IOException unreadable) {
            throw wrong("Cannot read " + jar + " as a jar: " + unreadable.getMessage());
        }
    }

    private void refuseSparkProgram(Throwable failure) {
        String missing = String.valueOf(failure.getMessage());
        if (failure instanceof NoClassDefFoundError && missing.startsWith("org/apache/spark/")) {
            throw Condition.UNSUPPORTED_FEATURE
                    .error("%s uses Spark's own class %s.", jar, missing.replace('/', '.'))
                    .hint("Compile it against dev.mullion:mullion. See docs/dataframes.md.");
        }
    }

    private static MullionException wrong(String message) {
        return Condition.INVALID_PARAMETER_VALUE.error("%s", message);
    }
}
