package dev.mullion.connector.files.write;

import static java.util.Objects.requireNonNull;

import dev.mullion.columns.vector.Batch;
import dev.mullion.connector.files.commit.Disk;
import dev.mullion.connector.files.commit.Ids;
import dev.mullion.connector.files.commit.OutputFile;
import dev.mullion.connector.files.commit.Staging;
import dev.mullion.connector.files.location.Location;
import dev.mullion.engine.operator.OperatorContext;
import dev.mullion.engine.sink.StagedWrite;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.List;

/**
 * Replaces one file. The parts are encoded in parallel, joined under a hidden name, and renamed.
 *
 * @param location absolute, and no link
 */
record SingleFileWrite(Location location, String id, Encoding encoding, Encoding ofParts) implements StagedWrite {
    private static final String STAGING_PREFIX = ".mullion-output-";

    @Override
    public Writer newWriter(OperatorContext context) {
        String name = Ids.next();
        try {
            Disk.makeRoom(staging());
            OpenFile part = OpenFile.create(staging().resolve(name), ofParts);
            return new PartOfFile(location.path(), name, part);
        } catch (IOException e) {
            throw Disk.failure(location.path(), e);
        }
    }

    @Override
    public Committer newCommitter() {
        try {
            Staging staging = Staging.open(staging());
            return new Joiner(this, staging);
        } catch (IOException e) {
            throw Disk.failure(location.path(), e);
        }
    }

    private Path staging() {
        return location.path().resolveSibling(STAGING_PREFIX + id);
    }

    private record PartOfFile(Path target, String name, OpenFile part) implements Writer {
        @Override
        public void write(Batch rows) {
            Disk.attempt(target, () -> part.rows().write(rows));
        }

        @Override
        public List<String> finish() {
            Disk.attempt(target, () -> {
                part.rows().finish();
                part.file().stream().close();
            });
            return List.of(name);
        }

        @Override
        public void close() {
            Disk.attempt(target, part.file()::close);
        }
    }

    private record Joiner(SingleFileWrite write, Staging staging) implements Committer {
        @Override
        public void commit(List<String> receipts) {
            Path target = write.location.path();
            Path folder = requireNonNull(target.getParent());
            Path whole = write.staging().resolve("whole");
            Disk.attempt(target, () -> {
                Staging.sweep(folder, STAGING_PREFIX);
                try (OutputFile file = new OutputFile(whole)) {
                    write.encoding.join(
                            receipts.stream().map(write.staging()::resolve).toList(), file.stream());
                    file.persist();
                }
                PosixFileAttributeView old = Files.getFileAttributeView(target, PosixFileAttributeView.class);
                if (old != null && Files.exists(target)) {
                    Files.setPosixFilePermissions(whole, old.readAttributes().permissions());
                }
                Files.move(whole, target, StandardCopyOption.ATOMIC_MOVE);
                Disk.sync(folder);
            });
        }

        @Override
        public void close() {
            Disk.attempt(write.location.path(), () -> {
                try (staging) {
                    staging.discard();
                }
            });
        }
    }
}
