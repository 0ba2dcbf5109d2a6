package dev.mullion.engine.checkpoint;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.BatchBytes;
import dev.mullion.engine.operator.KeyGroups;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.EOFException;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.zip.CRC32C;
import java.util.zip.CheckedInputStream;
import java.util.zip.CheckedOutputStream;

/** The bytes of one checkpoint: its steps, their state in blocks, and a checksum of it all. */
public final class CheckpointFile {
    static final int VERSION = 1;

    private static final byte[] MAGIC = "MULLCKPT".getBytes(UTF_8);
    private static final int BUFFER_BYTES = 1 << 18;
    private static final int NO_MORE_BLOCKS = -1;

    /** Takes blocks of state. {@code step} is a position in the list of steps. */
    public interface Blocks {
        void accept(int step, int keyGroup, Batch rows);
    }

    private final Path file;

    private CheckpointFile(Path file) {
        this.file = file;
    }

    /** Checks the whole file, so that no operator is given a part of a damaged one. */
    static CheckpointFile open(Path file) throws IOException {
        long checked = Files.size(file) - Integer.BYTES;
        if (checked < MAGIC.length + Integer.BYTES) {
            throw CheckpointErrors.damaged(file, "it is cut short");
        }
        CRC32C checksum = new CRC32C();
        try (DataInputStream in = new DataInputStream(new CheckedInputStream(read(file), checksum))) {
            if (!Arrays.equals(in.readNBytes(MAGIC.length), MAGIC)) {
                throw CheckpointErrors.damaged(file, "it does not start as a checkpoint does");
            }
            int version = in.readInt();
            if (version > VERSION) {
                throw CheckpointErrors.newer(file.toString(), version, VERSION);
            }
            in.skipNBytes(checked - MAGIC.length - Integer.BYTES);
            if ((int) checksum.getValue() != in.readInt() || version != VERSION) {
                throw CheckpointErrors.damaged(file, "its checksum does not match its bytes");
            }
        }
        return new CheckpointFile(file);
    }

    /** Writes the steps and what {@code state} gives, from any threads, and puts the file on the disk. */
    static void write(Path file, List<StepRecord> steps, Consumer<Blocks> state) throws IOException {
        CRC32C checksum = new CRC32C();
        // Not a channel, which an interrupt would close.
        try (FileOutputStream raw = new FileOutputStream(file.toFile())) {
            DataOutputStream out = new DataOutputStream(
                    new BufferedOutputStream(new CheckedOutputStream(raw, checksum), BUFFER_BYTES));
            out.write(MAGIC);
            out.writeInt(VERSION);
            StepRecord.writeAll(steps, out);
            state.accept((step, keyGroup, rows) -> {
                try {
                    writeBlock(step, keyGroup, BatchBytes.write(rows), out);
                } catch (IOException e) {
                    throw CheckpointErrors.failed(requireNonNull(file.getParent()), e);
                }
            });
            out.writeInt(NO_MORE_BLOCKS);
            out.flush();
            out.writeInt((int) checksum.getValue());
            out.flush();
            raw.getFD().sync();
        }
    }

    /** Gives the steps to {@code reader}, and then the blocks, in their order, to what it returns. */
    public void read(Function<List<StepRecord>, Blocks> reader) {
        try (DataInputStream in = new DataInputStream(read(file))) {
            in.skipNBytes(MAGIC.length + Integer.BYTES);
            List<StepRecord> steps = StepRecord.readAll(in);
            if (steps.stream().anyMatch(step -> step.position().rows() < 0)) {
                throw CheckpointErrors.damaged(file, "a source in it has given fewer than no rows");
            }
            Blocks blocks = reader.apply(steps);
            int number = 1;
            for (int step = in.readInt(); step != NO_MORE_BLOCKS; step = in.readInt(), number++) {
                int owner = step;
                int keyGroup = in.readInt();
                byte[] rows = StepRecord.readCounted(in);
                if (step < 0 || step >= steps.size() || keyGroup < 0 || keyGroup >= KeyGroups.COUNT) {
                    throw CheckpointErrors.damaged(file, "its block " + number + " has no step or no key group");
                }
                CheckpointErrors.whileRestoring(
                        file,
                        "its block " + number + " is not the state of the step "
                                + steps.get(step).id(),
                        () -> blocks.accept(owner, keyGroup, BatchBytes.read(rows)));
            }
            if (in.readNBytes(Integer.BYTES + 1).length != Integer.BYTES) {
                throw CheckpointErrors.damaged(file, "its blocks do not end at its checksum");
            }
        } catch (EOFException e) {
            throw CheckpointErrors.damaged(file, "a length in it leads outside the file");
        } catch (IOException e) {
            throw CheckpointErrors.failed(requireNonNull(file.getParent()), e);
        }
    }

    private static InputStream read(Path file) throws IOException {
        return new BufferedInputStream(new FileInputStream(file.toFile()), BUFFER_BYTES);
    }

    private static void writeBlock(int step, int keyGroup, byte[] rows, DataOutputStream out) throws IOException {
        synchronized (out) {
            out.writeInt(step);
            out.writeInt(keyGroup);
            out.writeInt(rows.length);
            out.write(rows);
        }
    }
}
