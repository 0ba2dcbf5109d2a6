package dev.mullion.flink.resident;

import java.io.File;
import java.io.IOException;
import java.io.Serializable;
import java.lang.ref.Cleaner;
import java.net.URI;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.flink.configuration.CoreOptions;
import org.apache.flink.runtime.execution.Environment;
import org.apache.flink.runtime.execution.SuppressRestartsException;
import org.apache.flink.util.FileUtils;
import org.apache.flink.util.FlinkUserCodeClassLoader;
import org.apache.flink.util.FlinkUserCodeClassLoaders;

/**
 * Flink gives each job a class loader of its own, so each would start in the interpreter, which takes longer than most
 * queries. A client's jobs therefore share one loader over a copy of their jars. Jobs have no static field in common, so a
 * sleeping thread holds that loader, and they find it by the thread's name.
 *
 * @param key the same for the jobs of one client process that have the same jars
 * @param hasJars whether this job has brought the jars, or counts on their being here
 */
public record ResidentClasses(String key, boolean hasJars) implements Serializable {
    /** For how long a loader stays after its last task has started. */
    public static final Duration STAY = Duration.ofMinutes(10);

    /** Each takes some of the TaskManager's metaspace. */
    private static final int MOST_LOADERS = 2;

    private static final String THREAD_PREFIX = "mullion-classes-";

    /** Says that the job must come again with its jars. */
    public static final class Missing extends RuntimeException {
        private static final long serialVersionUID = 1;

        Missing() {
            super("This TaskManager does not have the job's classes. The client submits the job again, with its jars.");
        }
    }

    @SuppressWarnings("LockOnNonEnclosingClassLiteral") // Only Flink's classes are the same for all jobs.
    ClassLoader loader(Environment task) throws IOException {
        synchronized (Environment.class) {
            List<Thread> keepers = keepers();
            for (Thread keeper : keepers) {
                if (keeper.getName().equals(THREAD_PREFIX + key)) {
                    lastUse(keeper).set(System.nanoTime());
                    return keeper.getContextClassLoader();
                }
            }
            if (!hasJars) {
                throw new SuppressRestartsException(new Missing());
            }
            keepers.stream().skip(MOST_LOADERS - 1).forEach(Thread::interrupt);
            Keeper keeper = new Keeper(THREAD_PREFIX + key);
            keeper.setContextClassLoader(load(task));
            keeper.setDaemon(true);
            keeper.start();
            return keeper.getContextClassLoader();
        }
    }

    /** The latest used comes first. */
    private static List<Thread> keepers() {
        Thread[] threads = new Thread[2 * rootGroup().activeCount()];
        return Stream.of(threads)
                .limit(rootGroup().enumerate(threads, false))
                .filter(thread -> thread.getName().startsWith(THREAD_PREFIX) && thread instanceof Supplier)
                .sorted(Comparator.comparingLong(keeper -> -lastUse(keeper).get()))
                .toList();
    }

    private static AtomicLong lastUse(Thread keeper) {
        return (AtomicLong) ((Supplier<?>) keeper).get();
    }

    private static ThreadGroup rootGroup() {
        ThreadGroup group = Thread.currentThread().getThreadGroup();
        while (group.getParent() != null) {
            group = group.getParent();
        }
        return group;
    }

    /** Flink removes a job's jars when it ends, and the copies go when the last task that uses them has ended. */
    private static ClassLoader load(Environment task) throws IOException {
        Path folder = Files.createTempDirectory(
                task.getTaskManagerInfo().getTmpWorkingDirectory().toPath(), THREAD_PREFIX);
        List<URL> copies = new ArrayList<>();
        for (URL jar : ((URLClassLoader) task.getUserCodeClassLoader().asClassLoader()).getURLs()) {
            Path file = jar.getProtocol().equals("file") ? Path.of(URI.create(jar.toString())) : null;
            copies.add(
                    file == null || !Files.isRegularFile(file)
                            ? jar
                            : Files.copy(file, folder.resolve(copies.size() + ".jar"))
                                    .toUri()
                                    .toURL());
        }
        ClassLoader loader = FlinkUserCodeClassLoaders.childFirst(
                copies.toArray(URL[]::new),
                Environment.class.getClassLoader(),
                CoreOptions.getParentFirstLoaderPatterns(
                        task.getTaskManagerInfo().getConfiguration()),
                FlinkUserCodeClassLoader.NOOP_EXCEPTION_HANDLER,
                false);
        File unused = folder.toFile();
        Cleaner.create().register(loader, () -> FileUtils.deleteDirectoryQuietly(unused));
        return loader;
    }

    /** Lives until its loader has gone unused, or has had to make room. */
    private static final class Keeper extends Thread implements Supplier<AtomicLong> {
        private final AtomicLong lastUse = new AtomicLong(System.nanoTime());

        Keeper(String name) {
            super(rootGroup(), null, name, 0, false);
        }

        @Override
        public AtomicLong get() {
            return lastUse;
        }

        @Override
        public void run() {
            try {
                for (long left = STAY.toNanos(); left > 0; left = lastUse.get() + STAY.toNanos() - System.nanoTime()) {
                    TimeUnit.NANOSECONDS.sleep(left);
                }
            } catch (InterruptedException displaced) {
                interrupt();
            }
        }
    }
}
