package dev.mullion.engine.checkpoint;

import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;

/**
 * The checkpoints of a job that takes one only when its caller asks, and none as it ends. Each also holds a mark of the
 * caller's, who opens and closes the folder.
 */
public final class AskedCheckpoints {
    private final CheckpointFolder folder;
    private final CompletableFuture<Optional<Map<String, Long>>> resumed = new CompletableFuture<>();
    private final CompletableFuture<Predicate<Map<String, Long>>> taker = new CompletableFuture<>();

    public AskedCheckpoints(CheckpointFolder folder) {
        this.folder = folder;
    }

    public CheckpointFolder folder() {
        return folder;
    }

    /** Waits until the job has its state, and gives the checkpoint's mark, or empty if the job has ended instead. */
    public Optional<Map<String, Long>> awaitResumed() {
        return resumed.join();
    }

    /** Returns when the checkpoint is on the disk, or with false if the job has ended or failed. */
    public boolean take(Map<String, Long> mark) {
        return taker.join().test(mark);
    }

    /** The job says that it has its state. The mark has no entries if there was no checkpoint. */
    public void onResumed(Map<String, Long> mark) {
        resumed.complete(Optional.of(mark));
    }

    /** The job says how checkpoints are taken from now on. */
    public void onReady(Predicate<Map<String, Long>> take) {
        taker.complete(take);
    }

    /** Keeps anyone from waiting for a job that is over. */
    public void abandon() {
        resumed.complete(Optional.empty());
        taker.complete(mark -> false);
    }
}
