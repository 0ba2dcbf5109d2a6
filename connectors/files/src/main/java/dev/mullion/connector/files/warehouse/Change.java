package dev.mullion.connector.files.warehouse;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.util.Objects.requireNonNull;

import dev.mullion.connector.files.commit.Disk;
import dev.mullion.connector.files.commit.JournalFile;
import dev.mullion.connector.files.commit.OutputFile;
import dev.mullion.engine.checkpoint.Folders;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * One change to a warehouse, as renames of files and folders. It has happened from the moment that its journal is stored, and
 * whoever next gets the warehouse's lock does the renames that are left. Only the holder of that lock uses this class.
 */
final class Change implements Closeable {
    /** A step that {@code discards} moves something into a folder that is removed afterwards. */
    private record Step(boolean discards, Path from, Path to) {}

    private final Places places;
    private final List<Step> steps = new ArrayList<>();

    Change(Places places) {
        this.places = places;
    }

    /** Stores an entry in place of any that is there. */
    void put(Path file, Entry entry) throws IOException {
        remove(file);
        Path draft = scratch();
        entry.write(draft);
        move(draft, file);
    }

    /** Removes an entry, or a folder of them. */
    void remove(Path metadata) throws IOException {
        if (Files.exists(metadata)) {
            steps.add(new Step(true, metadata, scratch()));
        }
    }

    /** Moves a table's folder into {@code bin}, which is on the same disk. */
    void discard(Path folder, Path bin) {
        steps.add(new Step(true, folder, bin.resolve("old-" + steps.size())));
    }

    void move(Path from, Path to) throws IOException {
        Disk.makeFolder(parent(to));
        steps.add(new Step(false, from, to));
    }

    void commit() throws IOException {
        store();
        int done = 0;
        try {
            for (; done < steps.size(); done++) {
                take(steps.get(done));
            }
        } catch (IOException refused) {
            for (Step step : steps.subList(0, done).reversed()) {
                take(new Step(false, step.to, step.from));
            }
            finish();
            throw refused;
        }
        finish();
    }

    /** The first half of a commit, after which anyone can do the second. */
    void store() throws IOException {
        StringBuilder text = new StringBuilder();
        for (Step step : steps) {
            text.append(step.discards ? "discard " : "move ")
                    .append(encode(step.from))
                    .append(' ')
                    .append(encode(step.to))
                    .append('\n');
        }
        Path draft = scratch();
        OutputFile.writeText(draft, text.toString());
        syncFolders();
        Files.move(draft, journal(places), StandardCopyOption.ATOMIC_MOVE);
        Folders.sync(places.metadata());
    }

    /** Removes the drafts of a change that has failed before it counted. */
    @Override
    public void close() throws IOException {
        if (!isPending(places)) {
            removeTree(work());
        }
    }

    static boolean isPending(Places places) {
        return Files.exists(journal(places));
    }

    /** Completes the change of a process that died, and removes the drafts of one that did not get so far. */
    static void recover(Places places) throws IOException {
        Change change = new Change(places);
        if (isPending(places)) {
            JournalFile text = new JournalFile(journal(places));
            for (List<String> words : text.lines()) {
                change.steps.add(change.parse(words, text));
            }
            for (Step step : change.steps) {
                change.take(step);
            }
        }
        change.finish();
    }

    /** Does nothing if the step has been taken. */
    private void take(Step step) throws IOException {
        if (!Places.isVacant(step.from) && !(step.discards && Files.exists(step.to, NOFOLLOW_LINKS))) {
            if (Places.isVacant(step.to)) {
                removeTree(step.to);
            }
            Files.move(step.from, step.to, StandardCopyOption.ATOMIC_MOVE);
        }
    }

    private void finish() throws IOException {
        syncFolders();
        if (Files.deleteIfExists(journal(places))) {
            Folders.sync(places.metadata());
        }
        removeTree(work());
    }

    private Path work() {
        return places.metadata().resolve("work");
    }

    private void syncFolders() throws IOException {
        for (Path folder : steps.stream()
                .flatMap(step -> Stream.of(parent(step.from), parent(step.to)))
                .distinct()
                .toList()) {
            Disk.sync(folder);
        }
    }

    private Path scratch() throws IOException {
        return Files.createDirectories(work()).resolve(String.valueOf(steps.size()));
    }

    /** A journal may have come with someone else's warehouse, so outside of that it moves only managed tables. */
    private Step parse(List<String> words, JournalFile text) throws IOException {
        if (words.size() == 3 && words.getFirst().matches("discard|move")) {
            Step step = new Step(
                    words.getFirst().equals("discard"),
                    text.path(places.root(), words.get(1)),
                    text.path(places.root(), words.get(2)));
            boolean isInside = step.from.startsWith(places.root()) && step.to.startsWith(places.root());
            if (isInside || Places.isVacant(step.from) || Files.exists(step.from.resolve(Places.OWNER))) {
                return step;
            }
        }
        throw text.damaged("a line is no step of this warehouse");
    }

    private String encode(Path path) {
        return JournalFile.word(path.startsWith(places.root()) ? places.root().relativize(path) : path);
    }

    private static Path journal(Places places) {
        return places.metadata().resolve("journal");
    }

    private static Path parent(Path path) {
        return requireNonNull(path.getParent());
    }

    private static void removeTree(Path top) throws IOException {
        for (Path path : Disk.tree(top)) {
            Files.deleteIfExists(path);
        }
    }
}
