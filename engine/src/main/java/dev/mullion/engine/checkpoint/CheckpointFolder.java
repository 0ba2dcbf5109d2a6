package dev.mullion.engine.checkpoint;

import dev.mullion.engine.source.SourcePosition;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The folder of one job, which holds it alone until it closes it. Only the latest checkpoint is kept: sinks have
 * committed up to that one, so going back to an earlier one would repeat their output.
 */
public final class CheckpointFolder implements AutoCloseable {
    private static final String PREFIX = "checkpoint-";
    private static final Pattern NAME = Pattern.compile(PREFIX + "\\d{18}");
    private static final String UNFINISHED = "unfinished";

    private static final String INTENT = "intent";

    /** Closing any channel of a file drops the process's lock on it, so no second one may be opened. */
    private static final Set<Path> HELD = ConcurrentHashMap.newKeySet();

    private final Path folder;
    private @Nullable FileChannel lock;
    private String jobId = "";
    private long latest;

    private CheckpointFolder(Path folder) {
        this.folder = folder;
    }

    /** Takes a path or a {@code file:} URI, and makes the folder if it is not there. */
    public static CheckpointFolder open(String location) {
        Path path = Folders.local(location, "Checkpoints are kept in");
        try {
            CheckpointFolder folder =
                    new CheckpointFolder((Files.isDirectory(path) ? path : Files.createDirectories(path)).toRealPath());
            if (!HELD.add(folder.folder)) {
                throw CheckpointErrors.inUse(path);
            }
            try {
                folder.take();
            } catch (IOException | RuntimeException e) {
                folder.close();
                throw e;
            }
            return folder;
        } catch (IOException e) {
            throw CheckpointErrors.failed(path, e);
        }
    }

    private void take() throws IOException {
        lock = FileChannel.open(folder.resolve("lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
        if (lock.tryLock() == null) {
            throw CheckpointErrors.inUse(folder);
        }
        latest = numbers().stream().max(Long::compare).orElse(0L);
        Path id = folder.resolve("job");
        if (!Files.exists(id) && latest == 0) {
            Files.writeString(
                    folder.resolve(UNFINISHED),
                    UUID.randomUUID() + "\n",
                    StandardOpenOption.CREATE,
                    StandardOpenOption.TRUNCATE_EXISTING,
                    StandardOpenOption.SYNC);
            publish(id);
        }
        jobId = Files.exists(id) ? Folders.shortText(id).strip() : "";
        if (!jobId.matches("[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}")) {
            throw CheckpointErrors.damaged(folder, "its file 'job' does not hold the job's id");
        }
    }

    public Path path() {
        return folder;
    }

    /** The same in every run with this folder, and in no other job. */
    public String jobId() {
        return jobId;
    }

    /** Checkpoints are numbered from 1, so this is 0 if there is none. */
    public long latestNumber() {
        return latest;
    }

    public Optional<CheckpointFile> latest() {
        try {
            return latest == 0 ? Optional.empty() : Optional.of(CheckpointFile.open(file(latest)));
        } catch (IOException e) {
            throw CheckpointErrors.failed(folder, e);
        }
    }

    /** Adds a checkpoint as a whole, or fails and leaves the latest as it is. */
    public void add(List<StepRecord> steps, Consumer<CheckpointFile.Blocks> state) {
        try {
            try {
                CheckpointFile.write(folder.resolve(UNFINISHED), steps, state);
                publish(file(++latest));
            } finally {
                Files.deleteIfExists(folder.resolve(UNFINISHED));
            }
            for (long number : numbers()) {
                if (number < latest) {
                    Files.delete(file(number));
                }
            }
        } catch (IOException e) {
            throw CheckpointErrors.failed(folder, e);
        }
    }

    /** Stores, as a whole and in place of the last, what the job is about to do outside of its checkpoints. */
    public void declare(Map<String, Long> intent) {
        StepRecord only = new StepRecord(INTENT, "", false, 0, 0, new SourcePosition(intent, 0));
        try {
            CheckpointFile.write(folder.resolve(UNFINISHED), List.of(only), none -> {});
            publish(folder.resolve(INTENT));
        } catch (IOException e) {
            throw CheckpointErrors.failed(folder, e);
        }
    }

    /** What was last declared. It has no entries if nothing was. */
    public Map<String, Long> intent() {
        Map<String, Long> intent = new LinkedHashMap<>();
        try {
            if (Files.exists(folder.resolve(INTENT))) {
                CheckpointFile.open(folder.resolve(INTENT)).read(steps -> {
                    steps.forEach(step -> intent.putAll(step.position().mark()));
                    return (step, keyGroup, rows) -> {};
                });
            }
        } catch (IOException e) {
            throw CheckpointErrors.failed(folder, e);
        }
        return intent;
    }

    private void publish(Path name) throws IOException {
        Files.move(folder.resolve(UNFINISHED), name, StandardCopyOption.ATOMIC_MOVE);
        Folders.sync(folder);
    }

    private Path file(long number) {
        return folder.resolve(String.format(Locale.ROOT, "%s%018d", PREFIX, number));
    }

    private List<Long> numbers() throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.map(file -> String.valueOf(file.getFileName()))
                    .filter(NAME.asMatchPredicate())
                    .map(name -> Long.valueOf(name.substring(PREFIX.length())))
                    .toList();
        }
    }

    @Override
    public void close() {
        try {
            if (lock != null) {
                lock.close();
            }
        } catch (IOException e) {
            throw CheckpointErrors.failed(folder, e);
        } finally {
            HELD.remove(folder);
        }
    }
}
