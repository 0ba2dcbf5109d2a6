package dev.mullion.engine.checkpoint;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.error.MullionException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.concurrent.CancellationException;

/** The ways in which taking or resuming a checkpoint can fail. */
public final class CheckpointErrors {
    private static final Condition FAILED = new Condition("CHECKPOINT_FAILED", "58030");
    private static final Condition REFUSED = new Condition("CHECKPOINT_REFUSED", "55019");
    /** The class of SQLSTATEs for values that are out of range or malformed. */
    private static final String DATA_EXCEPTION = "22";

    private static final String START_ANEW =
            "To start anew, name an empty folder. The job then writes again what it has written.";

    private CheckpointErrors() {}

    static MullionException failed(Path folder, IOException cause) {
        String reason = switch (cause) {
            case AccessDeniedException denied -> "there is no permission for " + denied.getFile();
            case FileAlreadyExistsException file -> file.getFile() + " is not a folder";
            case NoSuchFileException missing -> missing.getFile() + " is gone";
            default -> String.valueOf(cause.getMessage());
        };
        return FAILED.error("Cannot keep checkpoints in %s: %s.", folder, reason)
                .causedBy(cause);
    }

    static MullionException inUse(Path folder) {
        return REFUSED.sub("FOLDER_IN_USE")
                .error("Another job is running with the checkpoint folder %s.", folder)
                .hint("Stop that job, or give each job a folder of its own.");
    }

    public static MullionException damaged(Object checkpoint, String fault) {
        return REFUSED.sub("DAMAGED")
                .error("The checkpoint %s is damaged: %s.", checkpoint, fault)
                .hint(START_ANEW);
    }

    /**
     * Runs work that does nothing but take stored state in, and says {@code fault} of the checkpoint if the state does not
     * let it. A bad value is damage too, since it would have stopped the job before it was stored.
     */
    public static void whileRestoring(Object checkpoint, String fault, Runnable work) {
        try {
            work.run();
        } catch (MullionException named) {
            if (!named.condition().sqlState().startsWith(DATA_EXCEPTION)) {
                throw named;
            }
            throw damaged(checkpoint, fault + " (" + named.reason() + ")").causedBy(named);
        } catch (CancellationException stopped) {
            throw stopped;
        } catch (IllegalArgumentException checked) {
            throw damaged(checkpoint, fault + " (" + checked.getMessage() + ")").causedBy(checked);
        } catch (RuntimeException misfit) {
            throw damaged(checkpoint, fault).causedBy(misfit);
        }
    }

    public static MullionException newer(String place, int version, int known) {
        return REFUSED.sub("UNKNOWN_VERSION")
                .error(
                        "The checkpoint %s has format version %d, and this release reads up to %d.",
                        place, version, known)
                .hint("Resume it with the release that wrote it, or a later one.");
    }

    /** {@code difference} is a sentence. */
    public static MullionException ofAnotherJob(String difference) {
        return REFUSED.sub("INCOMPATIBLE_JOB")
                .error("The checkpoint does not fit this job. %s", difference)
                .hint(START_ANEW);
    }
}
