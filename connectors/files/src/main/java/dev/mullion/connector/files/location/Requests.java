package dev.mullion.connector.files.location;

import static java.util.Objects.requireNonNull;

import dev.mullion.formats.Parallel;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.Function;

/** Does the same to many files: in turn on this machine, and several at a time where each step waits for a server. */
public final class Requests {
    private static final int AT_ONCE = 16;

    /** Work on one file. */
    public interface Step<T> {
        void take(T item) throws IOException;
    }

    private Requests() {}

    /** The results are in the order of the items. */
    public static <T, R> List<R> map(boolean areRemote, List<T> items, Function<T, R> work) {
        if (!areRemote) {
            return items.stream().map(work).toList();
        }
        List<R> results = new ArrayList<>();
        Parallel.forEachInOrder(items, AT_ONCE, work, results::add);
        return results;
    }

    /** For the steps of a commit or of its cleanup, which an earlier interrupt does not keep from starting. */
    public static <T> void forEach(Path place, Collection<T> items, Step<T> step) throws IOException {
        if (!RemotePath.isRemote(place)) {
            for (T item : items) {
                step.take(item);
            }
            return;
        }
        boolean wasInterrupted = Thread.interrupted();
        try {
            Parallel.forEachInOrder(List.copyOf(items), AT_ONCE, item -> taken(step, item), done -> {});
        } catch (UncheckedIOException e) {
            throw requireNonNull(e.getCause());
        } finally {
            if (wasInterrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    private static <T> T taken(Step<T> step, T item) {
        try {
            step.take(item);
            return item;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
