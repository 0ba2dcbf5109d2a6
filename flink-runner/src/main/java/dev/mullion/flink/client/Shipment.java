package dev.mullion.flink.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.error.MullionException;
import dev.mullion.columns.setting.Jars;
import dev.mullion.columns.setting.Settings;
import dev.mullion.engine.plugin.Plugins;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.NotSerializableException;
import java.io.ObjectOutputStream;
import java.io.OutputStream;
import java.io.Serializable;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.UUID;

/** The classes that a job's objects have, and the jars that the workers need for them. */
public final class Shipment {
    private static final Condition NOT_SERIALIZABLE = new Condition("TASK_NOT_SERIALIZABLE", "42000");

    /** A class file's major version is its Java release plus this. */
    private static final int VERSION_OF_RELEASE_0 = 44;

    private static final String PROCESS = UUID.randomUUID().toString();

    private final Set<Class<?>> classes = new LinkedHashSet<>();
    private final Settings settings;
    private boolean omitsJars;

    /** Fails if the objects cannot be serialized. */
    Shipment(Serializable objects, Settings settings) {
        this.settings = settings;
        classes.add(Shipment.class);
        try (Survey survey = new Survey()) {
            survey.writeObject(objects);
        } catch (NotSerializableException failure) {
            throw notSerializable(String.valueOf(failure.getMessage())).causedBy(failure);
        } catch (IOException failure) {
            throw NOT_SERIALIZABLE
                    .error("The job cannot be serialized: %s.", failure)
                    .causedBy(failure);
        }
    }

    /** Finds all the classes, also those of the exceptions that come back. */
    ClassLoader loader() {
        Set<ClassLoader> loaders = loaders();
        return new ClassLoader(Shipment.class.getClassLoader()) {
            @Override
            protected Class<?> findClass(String name) throws ClassNotFoundException {
                ClassNotFoundException missing = new ClassNotFoundException(name);
                for (ClassLoader loader : loaders) {
                    try {
                        return loader.loadClass(name);
                    } catch (ClassNotFoundException notThere) {
                        missing = notThere;
                    }
                }
                throw missing;
            }
        };
    }

    /** Fails if a class is compiled for a later Java than the cluster has. */
    void checkRunsOn(int javaRelease, Cluster cluster) throws IOException {
        if (javaRelease >= Runtime.version().feature()) {
            return;
        }
        for (Class<?> type : classes) {
            int needed = releaseOf(type);
            if (needed > javaRelease) {
                String hint = type == Shipment.class
                        ? "Start Flink with that Java, by env.java.home or an image for it."
                        : "Compile it with --release %d, or start Flink with a later Java.".formatted(javaRelease);
                throw ClusterFailures.WRONG_JAVA
                        .error(
                                "%s runs on Java %d, and %s needs Java %d.",
                                cluster, javaRelease, type == Shipment.class ? "Mullion" : type.getName(), needed)
                        .hint(hint);
            }
        }
    }

    JobJars pack() throws IOException {
        return omitsJars
                ? JobJars.of(Set.of(JobJars.runner()), Map.of())
                : JobJars.of(JobJars.classPath(loaders()), JobJars.unfiled(classes));
    }

    /** Leaves only the runner's own jar, which finds the others where they are resident. */
    void omitJars() {
        omitsJars = true;
    }

    /** The same for the jobs of this process that have the same jars, and for no others. */
    String key() {
        String jars = PROCESS
                + JobJars.classPath(loaders())
                + JobJars.unfiled(classes).keySet();
        return UUID.nameUUIDFromBytes(jars.getBytes(UTF_8)).toString();
    }

    /** A plugin's come first, since its libraries take the place of those on the class path. */
    private Set<ClassLoader> loaders() {
        Set<ClassLoader> loaders = new LinkedHashSet<>(Plugins.loaders());
        classes.forEach(type -> loaders.add(type.getClassLoader()));
        loaders.add(Jars.loader(settings));
        return loaders;
    }

    private static int releaseOf(Class<?> type) throws IOException {
        try (InputStream file = type.getClassLoader().getResourceAsStream(JobJars.fileOf(type))) {
            // The major version follows a magic number and the minor version.
            return file == null ? 0 : (int) (new DataInputStream(file).readLong() & 0xFFFF) - VERSION_OF_RELEASE_0;
        }
    }

    private static MullionException notSerializable(String className) {
        int lambda = className.indexOf("$$Lambda");
        return lambda < 0
                ? NOT_SERIALIZABLE
                        .error(
                                "The job cannot be sent to the cluster: it holds a %s, which is not Serializable.",
                                className)
                        .hint("A function takes along all that it captures, also `this`. Copy the values that it needs"
                                + " to local variables, or create the object inside the function.")
                : NOT_SERIALIZABLE
                        .error(
                                "The job cannot be sent to the cluster: a lambda in %s is not Serializable.",
                                className.substring(0, lambda))
                        .hint("Give it a type that extends Serializable, as the API's function interfaces do.");
    }

    /** Refuses a job that a JobManager could hardly hold. */
    private static final class Weighing extends OutputStream {
        private static final long MOST_MEGABYTES = 256;

        private long bytes;

        @Override
        public void write(int one) {
            bytes++;
        }

        @Override
        public void write(byte[] block, int from, int length) {
            bytes += length;
            if (bytes >> 20 >= MOST_MEGABYTES) {
                throw Condition.LIMIT_EXCEEDED
                        .error("The job would take more than %d MB to the cluster.", MOST_MEGABYTES)
                        .hint("Local and cached rows, and what a function captures, travel with each job."
                                + " Write them to a table that the cluster can read.");
            }
        }
    }

    /** Serializes to nowhere, and notes each class that is not the JDK's. */
    private final class Survey extends ObjectOutputStream {
        Survey() throws IOException {
            super(new Weighing());
        }

        @Override
        protected void annotateClass(Class<?> type) {
            ClassLoader loader = type.getClassLoader();
            if (!type.isArray() && loader != null && loader != ClassLoader.getPlatformClassLoader()) {
                classes.add(type);
            }
        }
    }
}
