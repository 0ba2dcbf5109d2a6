package dev.mullion.python.worker;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.mullion.python.arrow.ArrowStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.StreamCorruptedException;
import java.io.UncheckedIOException;
import java.nio.channels.spi.AbstractInterruptibleChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CancellationException;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * One Python process, which one thread uses at a time. Closing it kills the process, and so does interrupting a thread
 * that waits for it: a pipe cannot be left in any other way.
 */
final class Worker extends AbstractInterruptibleChannel {
    /** How many tasks a worker keeps unpickled. */
    private static final int SLOTS = 32;

    private final Launch launch;
    private final Path home;
    private final Process process;
    private final DataInputStream in;
    private final DataOutputStream out;
    /** By the tasks' ids, the least recently used first. */
    private final LinkedHashMap<UUID, Integer> slots = new LinkedHashMap<>(SLOTS, 0.75f, true);

    private @Nullable String version;

    private Worker(Launch launch, Path home, Process process) {
        this.launch = launch;
        this.home = home;
        this.process = process;
        in = new DataInputStream(process.getInputStream());
        out = new DataOutputStream(process.getOutputStream());
    }

    /** Returns before Python is ready. */
    static Worker start(Launch launch) {
        Path home = null;
        try {
            home = Files.createTempDirectory("mullion-python-").toAbsolutePath();
            return new Worker(launch, home, Program.start(launch, home));
        } catch (IOException | IllegalArgumentException e) {
            if (home != null) {
                Program.remove(home);
            }
            throw PythonErrors.NOT_STARTED
                    .error("Python cannot be started: %s", e.getMessage())
                    .hint(PythonErrors.CHOOSE_PYTHON)
                    .causedBy(e);
        }
    }

    Launch launch() {
        return launch;
    }

    boolean isAlive() {
        return isOpen() && process.isAlive();
    }

    /** Defines the task here unless that is done, and gives the header of a message that runs it. */
    byte[] prepare(Task task, int partition) {
        checkVersion(task.code().pythonVersion());
        Integer known = slots.get(task.id());
        int slot = known != null
                ? known
                : slots.size() < SLOTS ? slots.size() : slots.pollFirstEntry().getValue();
        byte[] header = (slot + " " + partition).getBytes(StandardCharsets.UTF_8);
        if (known == null) {
            slots.put(task.id(), slot);
            byte[] spec = task.spec().getBytes(StandardCharsets.UTF_8);
            send(new Message(
                    Message.Tag.DEFINE,
                    header,
                    spec,
                    task.code().bytes(),
                    ArrowStream.write(task.output(), task.noResults())));
        }
        return header;
    }

    /** A pickle holds byte code, which another version would misread. */
    private void checkVersion(String wanted) {
        if (version == null) {
            Message greeting = receive();
            if (greeting.tag() != Message.Tag.DONE) {
                kill();
                throw PythonErrors.NOT_STARTED.error("%s", greeting.text()).hint(PythonErrors.CHOOSE_PYTHON);
            }
            version = greeting.text();
        }
        if (!version.equals(wanted)) {
            throw PythonErrors.VERSION_MISMATCH
                    .error("The client runs Python %s, and the worker, %s, runs %s.", wanted, launch.program(), version)
                    .hint(PythonErrors.CHOOSE_PYTHON);
        }
    }

    void send(Message message) {
        talk(() -> {
            message.write(out);
            return message;
        });
    }

    Message receive() {
        return talk(() -> Message.read(in));
    }

    private interface Talk {
        Message run() throws IOException;
    }

    @CanIgnoreReturnValue
    private Message talk(Talk talk) {
        try {
            begin();
            try {
                return talk.run();
            } finally {
                end(true);
            }
        } catch (IOException e) {
            if (!isOpen()) {
                throw new CancellationException("the Python worker was ended");
            }
            String cause =
                    e instanceof StreamCorruptedException ? "It wrote to standard output as it started." : exit();
            kill();
            throw PythonErrors.DIED
                    .error("The Python worker exited unexpectedly. %s", cause)
                    .hint("The server's standard error has what it printed.");
        } catch (RuntimeException | Error halfWay) {
            kill();
            throw halfWay;
        }
    }

    private String exit() {
        awaitExit();
        int code = process.isAlive() ? 0 : process.exitValue();
        return switch (code) {
            case 128 + 9 -> "It was killed, perhaps for want of memory.";
            case 128 + 11 -> "It had a segmentation fault.";
            default -> process.isAlive() ? "It closed its pipe." : "Its exit code was " + code + ".";
        };
    }

    private void awaitExit() {
        process.onExit().completeOnTimeout(process, 1, TimeUnit.SECONDS).join();
    }

    /** Ends the process, and those that it has started. Any thread may call this. */
    void kill() {
        try {
            close();
        } catch (IOException impossible) {
            throw new UncheckedIOException(impossible);
        }
    }

    @Override
    protected void implCloseChannel() {
        List<ProcessHandle> children = process.descendants().toList();
        process.toHandle().destroyForcibly(); // Process would also close the streams, and wait for their users.
        children.forEach(ProcessHandle::destroyForcibly);
        awaitExit();
        Program.remove(home);
    }
}
