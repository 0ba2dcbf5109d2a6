package dev.mullion.fuzz;

import dev.mullion.columns.vector.BatchBytes;
import dev.mullion.engine.checkpoint.StepRecord;
import dev.mullion.engine.source.SourcePosition;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import java.util.zip.CRC32C;

/** A checkpoint taken apart, so that a part can be changed and the whole be given a true checksum. */
final class CheckpointParts {
    private static final int HEADER_BYTES = 12;
    private static final int NO_MORE_BLOCKS = -1;

    record Block(int step, int keyGroup, byte[] rows) {}

    final List<StepRecord> steps;
    final List<Block> blocks = new ArrayList<>();
    private final byte[] header;

    CheckpointParts(byte[] file) throws IOException {
        DataInputStream in = new DataInputStream(new ByteArrayInputStream(file));
        header = in.readNBytes(HEADER_BYTES);
        steps = StepRecord.readAll(in);
        for (int step = in.readInt(); step != NO_MORE_BLOCKS; step = in.readInt()) {
            blocks.add(new Block(step, in.readInt(), in.readNBytes(in.readInt())));
        }
    }

    /** The one checkpoint of a folder. */
    static Path fileIn(Path folder) throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.sorted().findFirst().orElseThrow();
        }
    }

    byte[] toBytes() throws IOException {
        return sealed(body());
    }

    /** With a change to its form. */
    byte[] malformed(Random random) throws IOException {
        if (random.nextInt(10) == 0) {
            return Damage.binary(toBytes(), random);
        }
        if (blocks.isEmpty() || random.nextInt(3) == 0) {
            return sealed(Damage.binary(body(), random));
        }
        int index = random.nextInt(blocks.size());
        Block block = blocks.get(index);
        blocks.set(index, new Block(block.step, block.keyGroup, Damage.binary(block.rows, random)));
        return toBytes();
    }

    /** Mostly with a change to what it says, in a sound form. */
    byte[] untrue(Random random) throws IOException {
        if (random.nextInt(8) == 0) {
            return malformed(random);
        }
        if (blocks.isEmpty() || random.nextInt(6) == 0) {
            int index = random.nextInt(steps.size());
            steps.set(index, untrue(steps.get(index), random));
            return toBytes();
        }
        int index = random.nextInt(blocks.size());
        Block block = blocks.get(index);
        switch (random.nextInt(24)) {
            case 0 -> blocks.remove(index);
            case 1 -> blocks.add(block);
            case 2 -> blocks.add(new Block(random.nextInt(steps.size()), block.keyGroup, block.rows));
            case 3 -> blocks.set(index, new Block(block.step, (int) Damage.number(block.keyGroup, random), block.rows));
            default ->
                blocks.set(
                        index,
                        new Block(
                                block.step,
                                block.keyGroup,
                                BatchBytes.write(VectorDamage.of(BatchBytes.read(block.rows), random))));
        }
        return toBytes();
    }

    private static StepRecord untrue(StepRecord step, Random random) {
        Map<String, Long> mark = new LinkedHashMap<>(step.position().mark());
        if (!mark.isEmpty()) {
            mark.compute(
                    Damage.pick(List.copyOf(mark.keySet()), random),
                    (key, value) -> random.nextInt(5) == 0 ? null : Damage.number(value, random));
            return step.at(new SourcePosition(mark, step.position().rows()));
        }
        int field = random.nextInt(4);
        long rows = step.position().rows();
        return new StepRecord(
                step.id(),
                step.meaning(),
                step.finished() ^ field == 0,
                field == 1 ? Damage.number(step.received(), random) : step.received(),
                field == 2 ? Damage.number(step.sent(), random) : step.sent(),
                new SourcePosition(mark, field == 3 ? Damage.number(rows, random) : rows));
    }

    private byte[] body() throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        DataOutputStream out = new DataOutputStream(bytes);
        StepRecord.writeAll(steps, out);
        for (Block block : blocks) {
            out.writeInt(block.step);
            out.writeInt(block.keyGroup);
            out.writeInt(block.rows.length);
            out.write(block.rows);
        }
        out.writeInt(NO_MORE_BLOCKS);
        return bytes.toByteArray();
    }

    private byte[] sealed(byte[] body) {
        CRC32C checksum = new CRC32C();
        checksum.update(header);
        checksum.update(body);
        return ByteBuffer.allocate(header.length + body.length + Integer.BYTES)
                .put(header)
                .put(body)
                .putInt((int) checksum.getValue())
                .array();
    }
}
